package report

import (
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/typed"
)

func manageRoom(c *Call) (rooms.OrderResult, error) {
	return c.Session.ManageRoom(c.Request.Room, c.Request.RoomOrder())
}

func roomChangeText(c *Call, change rooms.OrderResult) {
	c.Say("%s", phrase.RoomChange(change))
	if change.OfferLock {
		c.Aside("%s To lock the room: %s", phrase.WhyLock(change), c.Session.OwnInvitation("room "+change.Room+" lock"))
	}
}

func roomChangeJSON(c *Call, change rooms.OrderResult) {
	if d := change.Deletion; d != nil {
		c.emit(jsonl.Optional("done", phrase.If(d.Done, change.Action)), "room", change.Room, "deleted", d.Done,
			"seats", d.Seats, "games", d.Games)
		return
	}
	c.emit("done", change.Action, "room", change.Room, jsonl.Optional("target", change.Name),
		jsonl.Optional("deadline", jsonl.Time(change.Deadline)), jsonl.Optional("offer_lock", change.OfferLock),
		jsonl.Optional("zone", phrase.If(change.Action == "due", change.Deadline.Location().String())),
		jsonl.Optional("attempt", change.Attempt), jsonl.Optional("connected", change.Connected),
		jsonl.Optional("seat_code", change.SeatCode))
}

func openChallenge(c *Call) (*rooms.Room, error) {
	return c.Session.OpenChallenge(c.Request.Rules, c.Request.Secret)
}

func challengeText(c *Call, room *rooms.Room) {
	c.Say("%s", line.RoomTitle(room))
	line.SayHowToJoin(c.Console, c.Session, room.Code)
	c.Aside("It is open for %s. To see how it goes: %s",
		phrase.Duration(room.ExpiresAt.Sub(c.Session.Now())), c.Session.Invitation("results "+room.Code))
}

func challengeJSON(c *Call, room *rooms.Room) {
	c.emit(jsonl.Room(c.Session, room), "expires", jsonl.Time(room.ExpiresAt))
}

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
		phrase.Duration(room.RoundTime), c.Session.Invitation("results "+room.Code))
}

func assignmentJSON(c *Call, room *rooms.Room) {
	c.emit(jsonl.Room(c.Session, room), "rounds", room.Rounds, "expires", jsonl.Time(room.ExpiresAt),
		"deadline", jsonl.Time(room.Deadline), "zone", room.Deadline.Location().String())
}
