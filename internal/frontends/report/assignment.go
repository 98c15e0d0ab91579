package report

import (
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/typed"
)

func init() { reports[command.Assignment] = define(openAssignment, assignmentText, assignmentJSON) }

func openAssignment(c *Call) (*rooms.Room, error) {
	r := c.Request
	return c.Session.OpenAssignment(rooms.AssignmentOptions{
		Rules: r.Rules, Rounds: r.Rounds, Title: r.Title, Class: r.Class, Due: r.Due, Zone: typed.ZoneName(r.Zone),
	})
}

func assignmentText(c *Call, room *rooms.Room) {
	c.Say("%s", line.RoomTitle(room))
	line.SayHowToJoin(c.Console, c.Session, room.Code)
	if room.Class != "" {
		c.Aside("Each pupil adds --as and their own sign-in code to that line.")
	}
	c.Aside("It is due in %s. To see how it goes: %s",
		phrase.Duration(room.RoundTime),
		c.Session.Invitation("results "+room.Code))
}

func assignmentJSON(c *Call, room *rooms.Room) {
	c.emit(jsonl.Room(c.Session, room), "rounds", room.Rounds, "expires", jsonl.Time(room.ExpiresAt),
		"deadline", jsonl.Time(room.Deadline), "zone", room.Deadline.Location().String())
}
