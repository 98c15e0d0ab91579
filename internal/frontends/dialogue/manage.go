package dialogue

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// RoomOrder is what a request of the room command asks for.
func RoomOrder(r command.Request) rooms.Order {
	return rooms.Order{
		Action: r.Action, Name: r.Player, NewName: r.RoomName, By: r.Time,
		Due: r.Due, Zone: typed.ZoneName(r.Zone), Yes: r.Yes,
	}
}

// manages reports whether the line is an action of the room command, after a slash.
func (e inputLine) manages() bool {
	action, slash := strings.CutPrefix(e.word, "/")
	return slash && slices.Contains(command.RoomActions(), action)
}

func (r *room) manage(e inputLine) error {
	code, order := r.seen.Room.Code, rooms.Order{Action: e.word[1:], Name: e.rest}
	switch {
	case order.Action == "remove" && e.rest == "":
		return problem.New(problem.Refused, "say whom to remove: /remove NAME")
	case slices.Contains([]string{"rename", "extend", "due", "delete"}, order.Action):
		// The others take the rest of the line as it is.
		request, err := command.Parse(fmt.Sprintf("room %s %s %s", code, order.Action, e.rest))
		if err != nil {
			return problem.New(problem.Refused, "%s", strings.Replace(problem.Message(err), "room ROOM ", "/", 1))
		}
		order = RoomOrder(request)
	}
	change, err := r.Session.ManageRoom(code, order)
	switch problem.CodeOf(err) {
	case problem.Usage, problem.NameTaken, problem.RoomFull, problem.RoomExpired: // the host stays in the room
		return problem.New(problem.Refused, "%s", problem.Message(err))
	case "":
		if order.Action != "end" && (order.Action != "remove" || change.OfferLock) { // those two show as news of the room
			r.Console.Aside("%s%s",
				phrase.RoomChange(change), phrase.If(change.OfferLock, " "+phrase.WhyLock(change)+" /lock locks the room."))
		}
	}
	return err
}

func roomHelp(host bool) string {
	const forAll = "Outside a round, /quit leaves the room."
	if !host {
		return forAll
	}
	return forAll + ` As the host you also have:
  /start                   start the next round; Enter alone does too
` + command.RoomActionsHelp("/")
}
