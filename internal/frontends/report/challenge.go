package report

import (
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

func init() { reports[command.Challenge] = define(openChallenge, challengeText, challengeJSON) }

func openChallenge(c *Call) (*rooms.Room, error) {
	return c.Session.OpenChallenge(c.Request.Rules, c.Request.Secret)
}

func challengeText(c *Call, room *rooms.Room) {
	c.Say("%s", line.RoomTitle(room))
	line.SayHowToJoin(c.Console, c.Session, room.Code)
	c.Aside("It is open for %s. To see how it goes: %s",
		phrase.Duration(room.ExpiresAt.Sub(c.Session.Now())),
		c.Session.Invitation("results "+room.Code))
}

func challengeJSON(c *Call, room *rooms.Room) {
	c.emit(jsonl.Room(c.Session, room), "expires", jsonl.Time(room.ExpiresAt))
}
