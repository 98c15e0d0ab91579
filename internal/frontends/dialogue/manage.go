package dialogue

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
)

// manages reports whether the line is an action of the room command, after a slash.
func (line inputLine) manages() bool {
	action, slash := strings.CutPrefix(line.word, "/")
	return slash && slices.Contains(command.RoomActions(), action)
}

func (r *room) manage(line inputLine) error {
	code, order := r.seen.Room.Code, rooms.Order{Action: line.word[1:], Name: line.rest}
	switch {
	case order.Action == "remove" && line.rest == "":
		return problem.New(problem.Refused, "say whom to remove: /remove NAME")
	case slices.Contains([]string{"rename", "extend", "due", "delete"}, order.Action):
		// The others take the rest of the line as it is.
		request, err := command.Parse(fmt.Sprintf("room %s %s %s", code, order.Action, line.rest))
		if err != nil {
			return problem.New(problem.Refused, "%s", strings.Replace(problem.Message(err), "room ROOM ", "/", 1))
		}
		order = request.RoomOrder()
	}
	change, err := r.Session.ManageRoom(code, order)
	switch problem.CodeOf(err) {
	case problem.Usage, problem.NameTaken, problem.RoomFull, problem.RoomExpired: // the host stays in the room
		return problem.New(problem.Refused, "%s", problem.Message(err))
	case "":
		if change.OfferLock {
			r.Console.Aside("%s %s /lock locks the room.", phrase.RoomChange(change), phrase.WhyLock(change))
		} else if order.Action != "end" && order.Action != "remove" { // those two show as news of the room
			r.Console.Aside("%s", phrase.RoomChange(change))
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
