package report

import (
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

func init() { reports[command.Room] = define(manageRoom, roomChangeText, roomChangeJSON) }

func manageRoom(c *Call) (rooms.OrderResult, error) {
	return c.Session.ManageRoom(c.Request.Room, dialogue.RoomOrder(c.Request))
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
