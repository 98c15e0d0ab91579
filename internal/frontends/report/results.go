package report

import (
	"fmt"
	"slices"
	"strconv"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

func init() {
	standings := define(fetchResults, resultsText, resultsJSON)
	reports[command.Results] = func(c *Call) error {
		if c.Request.Detail {
			return detailReport(c)
		}
		return standings(c)
	}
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
	if best := phrase.PlayedBest(room, -1); best != "" {
		c.Aside("%s", best)
	}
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
	c.Say("")
	c.Say("Not joined: %s", phrase.Plural(len(absent), "pupil"))
	line.PrintRows(c.Out, "ll", line.Cells("Name", "Id"), paced(c, slices.Values(absent)),
		func(p classes.Pupil) []string { return line.Cells(p.Name, p.ID) })
}

func resultsCSV(c *Call, room *rooms.Room, players []rooms.Player) {
	heading := []string{"rank", "name", "solved", "guesses", "seconds"}
	if room.RanksByAdjusted {
		heading = append(heading, "adjusted", "margin")
	}
	anyRemoved := slices.ContainsFunc(room.Players, func(p rooms.Player) bool { return p.Removed })
	if anyRemoved {
		heading = append(heading, "removed")
	}
	if room.PlayedAlone {
		heading = append(heading, "grade", "played")
	}
	writeCSV(c, heading, slices.Values(players), func(p rooms.Player) []string {
		seconds := fmt.Sprintf("%.3f", jsonl.Seconds(p.Time)) // cut as in JSON, so that the two agree
		record := []string{strconv.Itoa(p.Rank), asText(p.Name), strconv.Itoa(p.Solved), strconv.Itoa(p.Guesses), seconds}
		if room.RanksByAdjusted {
			score := p.Skill
			record = append(record, phrase.If(score.Games > 0, fmt.Sprintf("%.3f", score.Mean.Guesses())),
				phrase.If(score.HasMargin(), fmt.Sprintf("%.3f", score.Margin.Guesses())))
		}
		if anyRemoved {
			record = append(record, strconv.FormatBool(p.Removed))
		}
		if room.PlayedAlone {
			record = append(record, strconv.Itoa(p.Work.Grade), strconv.Itoa(p.Work.Done))
		}
		return record
	})
}

func resultsJSON(c *Call, room *rooms.Room) {
	ids := twinsIn(c, room)
	for p := range paced(c, slices.Values(room.Players)) {
		c.emit(jsonl.Standing(room, p), jsonl.Optional("id", ids[p.Number]))
	}
}
