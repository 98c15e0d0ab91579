package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

func showResults(c *Call) error {
	if c.Request.Detail {
		return define(fetchDetail, detailText, detailJSON)(c)
	}
	return define(fetchResults, resultsText, resultsJSON)(c)
}

func fetchResults(c *Call) (*rooms.Room, error) { return c.Session.Results(c.Request.Room) }

func attendanceIn(c *Call, room *rooms.Room) classes.Attendance {
	attendance, err := classes.AttendanceIn(c.Session, room)
	c.fail(err)
	return attendance
}

// withID tells a pupil from a classmate of the same name. id is "" for one who has no twin.
func withID(name, id string) string { return name + phrase.If(id != "", " (id "+id+")") }

func resultsText(c *Call, room *rooms.Room) {
	attendance := attendanceIn(c, room)
	players := func(yield func(rooms.Player) bool) {
		for _, p := range room.Players {
			if p.Name = withID(p.Name, attendance.TwinIDAt(p.Number)); !yield(p) {
				return
			}
		}
	}
	if c.Request.CSV {
		resultsCSV(c, room, players)
		return
	}
	c.Say("%s", line.RoomTitle(room))
	switch {
	case room.Phase == rooms.Finished:
		c.Say("Final standings:")
	case room.SharedClock:
		c.Say("Standings so far, with %d of %s begun:", room.Round, phrase.Plural(room.Rounds, "round"))
	case !c.Session.Now().Before(room.Deadline):
		c.Say("Standings so far; it is still open for those with a later deadline:")
	default:
		c.Say("Standings so far; it closes in %s:", phrase.Duration(room.Deadline.Sub(c.Session.Now())))
	}
	line.PrintStandings(c.Console, room, paced(c, players), -1, c.Session.Now())
	line.SayAny(c.Err, phrase.PlayedBest(room, -1))
	line.NoteOwnNames(c.Console, room.Players...)
	if room.Secret != "" {
		c.Say("The code of round %d: %s", room.Round, room.Rules.FormatCode(room.Secret))
	}
	if absent := attendance.Absent; len(absent) > 0 {
		c.Say("\nNot joined: %s", phrase.Plural(len(absent), "pupil"))
		printTable(c, "ll", line.Cells("Name", "Id"), absent,
			func(p classes.Pupil) []string { return line.Cells(p.Name, p.ID) })
	}
}

func resultsCSV(c *Call, room *rooms.Room, players iter.Seq[rooms.Player]) {
	anyRemoved := slices.ContainsFunc(room.Players, func(p rooms.Player) bool { return p.Removed })
	heading := line.Cells("rank", "name", "solved", "guesses", "seconds",
		line.Column(room.RanksByAdjusted, "adjusted"), line.Column(room.RanksByAdjusted, "margin"),
		line.Column(anyRemoved, "removed"),
		line.Column(room.PlayedAlone, "grade"), line.Column(room.PlayedAlone, "played"))
	writeCSV(c, heading, players, func(p rooms.Player) []string {
		work := cmp.Or(p.Work, &rooms.Work{})
		return line.Cells(p.Rank, asText(p.Name), p.Solved, p.Guesses, secondsCell(p.Time),
			phrase.If(p.Skill.Games > 0, fmt.Sprintf("%.3f", p.Skill.Mean.Guesses())),
			phrase.If(p.Skill.HasMargin(), fmt.Sprintf("%.3f", p.Skill.Margin.Guesses())),
			p.Removed, work.Grade, work.Done)
	})
}

// secondsCell cuts a time as JSON does, so that the two agree.
func secondsCell(d time.Duration) string { return fmt.Sprintf("%.3f", jsonl.Seconds(d)) }

func resultsJSON(c *Call, room *rooms.Room) {
	attendance := attendanceIn(c, room)
	for p := range paced(c, slices.Values(room.Players)) {
		c.emit(jsonl.Standing(room, p), jsonl.Optional("id", attendance.TwinIDAt(p.Number)))
	}
}
