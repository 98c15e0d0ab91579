package command

import (
	"slices"
	"strings"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/typed"
)

var manageCommand = spec{
	name:    "room",
	args:    "ROOM ACTION",
	summary: "manage a room that you host, without entering it",
	details: "Inside the room, the host types them with a slash, or presses m.\n" + RoomActionsHelp(""),
	options: []option{
		{name: "name", value: "NAME", greedy: true, help: "for rename: the new name; for due: one entrant"},
		zoneOption,
		{name: "yes", help: "for delete: go ahead"},
	},
	read: readRoomAction,
	examples: []string{
		"room ROOM lock", "room ROOM rename Mr X --name Ada Lovelace", "room ROOM due 3d --name Ada Lovelace",
	},
}

var roomActions = actionTable{
	{"lock", "", "let no newcomer in; those with a seat still get in"},
	{"unlock", "", "let newcomers in again"},
	{"remove", "NAME", "put a player out; after a guess, they stay as last"},
	{"readmit", "NAME", "undo remove"},
	{"rename", "NAME --name NEW", "change a player's name, for good"},
	{"release", "NAME", "print a one-time code that takes over the seat"},
	{"extend", "DURATION", "move the deadline, by 90s, 10m or 2d"},
	{"due", "WHEN", "set an assignment's deadline, even after its end"},
	{"retake", "NAME", "start an entrant afresh in an assignment"},
	{"delete", "", "say what would go; with --yes, erase the room"},
	{"end", "", "close the room; a race's open round does not count"},
}

// RoomActions lists the actions of the room command.
func RoomActions() []string { return roomActions.words() }

// RoomActionsHelp has a line for each action, with a prefix before its word.
func RoomActionsHelp(prefix string) string { return roomActions.help(prefix, 25) }

// RoomOrder is what a request of the room command asks for.
func (r Request) RoomOrder() rooms.Order {
	return rooms.Order{
		Action: r.Action, Name: r.Player, NewName: r.RoomName, By: r.Time,
		Due: r.Due, Zone: typed.ZoneName(r.Zone), Yes: r.Yes,
	}
}

func readRoomAction(p *parser) error {
	words := roomActions.words()
	if len(p.args) > 0 && slices.Contains(words, fold(p.args[0])) &&
		(len(p.args) == 1 || !slices.Contains(words, fold(p.args[1]))) {
		return usage("the room's code comes first: room ROOM %s", fold(p.args[0]))
	}
	if err := readRoom(p); err != nil {
		return err
	}
	wants, err := p.needAction(roomActions, "an action after its code")
	if err != nil {
		return err
	}
	rest := strings.Join(p.args, " ")
	p.args = nil
	switch {
	case p.Zone != nil && wants != "WHEN":
		return usage("--zone goes with due")
	case p.Yes && p.Action != "delete":
		return usage("--yes goes with delete")
	case wants == "WHEN" && rest != "":
		p.Player, p.RoomName = p.RoomName, ""
		if p.Due, err = typed.ParseWhen(unquote(rest)); err != nil {
			return usage("the due date %v", err)
		}
	case (wants == "") != (rest == "") || strings.Contains(wants, "--name") != (p.RoomName != ""):
		return actionUsage("room ROOM", p.Action, wants)
	case wants == "DURATION":
		if p.Time, err = typed.ParseDuration(rest); err != nil {
			return usage("the time to extend by %v", err)
		}
	default:
		p.Player = rest
	}
	return nil
}
