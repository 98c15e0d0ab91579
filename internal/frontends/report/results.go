package report

import (
	"cmp"
	"fmt"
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

// twins has the ids by which a teacher tells apart the pupils who share a name, by seat.
type twins map[int]string

func twinsIn(c *Call, room *rooms.Room) twins {
	ids, err := classes.TwinIDs(c.Session, room)
	c.fail(err)
	return ids
}

func (t twins) name(seat int, name string) string {
	return name + phrase.If(t[seat] != "", " (id "+t[seat]+")")
}

// players copies the standings if it has to change them, since all who read a room share them.
func (t twins) players(room *rooms.Room) []rooms.Player {
	if len(t) == 0 {
		return room.Players
	}
	players := slices.Clone(room.Players)
	for i, p := range players {
		players[i].Name = t.name(p.Number, p.Name)
	}
	return players
}

func resultsText(c *Call, room *rooms.Room) {
	players := twinsIn(c, room).players(room)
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
	line.PrintStandings(c.Console, room, paced(c, slices.Values(players)), -1, c.Session.Now())
	line.SayAny(c.Err, phrase.PlayedBest(room, -1))
	line.NoteOwnNames(c.Console, room.Players...)
	if room.Secret != "" {
		c.Say("The secret of round %d: %s", room.Round, room.Rules.FormatCode(room.Secret))
	}
	absentText(c, room)
}

// absentText names the pupils whom the standings lack, since only those who came have a seat.
func absentText(c *Call, room *rooms.Room) {
	absent, err := classes.Absent(c.Session, room)
	c.fail(err)
	if len(absent) == 0 {
		return
	}
	c.Say("\nNot joined: %s", phrase.Plural(len(absent), "pupil"))
	printTable(c, "ll", line.Cells("Name", "Id"), absent,
		func(p classes.Pupil) []string { return line.Cells(p.Name, p.ID) })
}

func resultsCSV(c *Call, room *rooms.Room, players []rooms.Player) {
	anyRemoved := slices.ContainsFunc(players, func(p rooms.Player) bool { return p.Removed })
	heading := line.Cells("rank", "name", "solved", "guesses", "seconds",
		line.Column(room.RanksByAdjusted, "adjusted"), line.Column(room.RanksByAdjusted, "margin"),
		line.Column(anyRemoved, "removed"), line.Column(room.PlayedAlone, "grade"), line.Column(room.PlayedAlone, "played"))
	writeCSV(c, heading, slices.Values(players), func(p rooms.Player) []string {
		work := cmp.Or(p.Work, &rooms.Work{})
		return line.Cells(p.Rank, asText(p.Name), p.Solved, p.Guesses, secondsCell(p.Time),
			phrase.If(p.Skill.Games > 0, fmt.Sprintf("%.3f", p.Skill.Mean.Guesses())),
			phrase.If(p.Skill.HasMargin(), fmt.Sprintf("%.3f", p.Skill.Margin.Guesses())), p.Removed, work.Grade, work.Done)
	})
}

// secondsCell cuts a time as JSON does, so that the two agree.
func secondsCell(d time.Duration) string { return fmt.Sprintf("%.3f", jsonl.Seconds(d)) }

func resultsJSON(c *Call, room *rooms.Room) {
	ids := twinsIn(c, room)
	for p := range paced(c, slices.Values(room.Players)) {
		c.emit(jsonl.Standing(room, p), jsonl.Optional("id", ids[p.Number]))
	}
}
