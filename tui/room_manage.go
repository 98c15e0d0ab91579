package tui

import (
	"fmt"
	"slices"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
	"codebreaker/tui/internal/layout"
)

// manage carries out the host's order, and leads to after.
func (s *room) manage(after screen, order rooms.Order) (screen, error) {
	change, err := s.session.ManageRoom(s.view.Room.Code, order)
	if err != nil {
		return nil, err
	}
	if change.SeatCode != "" {
		return showSeatCode(s.visit, after, change), nil
	}
	s.say("%s", phrase.RoomChange(change))
	if change.OfferLock {
		lock := s.willManage(after, rooms.Order{Action: "lock"})
		return confirm(s.visit, after, "Room "+change.Room, phrase.WhyLock(change)+" Lock the room?", lock), nil
	}
	return after, nil
}

// willManage is manage, for a choice to call once it is picked.
func (s *room) willManage(after screen, order rooms.Order) func() (screen, error) {
	return func() (screen, error) { return s.manage(after, order) }
}

// showSeatCode has a screen to itself, since the code cannot be shown again.
func showSeatCode(v *visit, back screen, change rooms.OrderResult) *pager {
	return &pager{visit: v, back: back, title: "Seat code", text: func(width int) []string {
		return paragraphs(width, v.look.Badge.On(" "+change.SeatCode+" "),
			"Give this to "+playerName(rooms.Player{Name: change.Name})+" alone. It takes over their seat, once:",
			v.invite("join "+change.Room+" --seat "+change.SeatCode),
			phrase.If(change.Connected, phrase.StillConnected))
	}}
}

// seatOrder names an entrant by number, since a name can change hands.
func seatOrder(action string, number int) rooms.Order {
	return rooms.Order{Action: action, Number: number}
}

// hostChoices are the actions on the whole room.
func hostChoices(s *room, m *menu, r *rooms.Room) []choice {
	about := "Close it now, with the standings as they are."
	if r.SharedClock && r.Phase == rooms.Running {
		about = "Close it now. The round that is on counts for nobody."
	}
	end := m.confirm("End this room for everyone?", s.willManage(s, rooms.Order{Action: "end"}))
	choices := []choice{{"e", "End the room", "", about, end.open}}
	action, label, about := "lock", "Lock the room", "No newcomer gets in. Those with a seat still do."
	if r.Locked {
		action, label, about = "unlock", "Unlock the room", "It is locked. Let newcomers in again."
	}
	choices = append(choices, choice{"l", label, "", about, s.willManage(m, rooms.Order{Action: action})})
	if r.PlayedAlone {
		choices = append(choices, deadlineChoices(s, m, r)...)
	} else if r.Phase == rooms.Running {
		choices = append(choices, choice{"t", "Give more time", "", "Move the deadline.", s.askMoreTime(m).open})
	}
	if code := s.session.GuestCode(); code != "" {
		choices = append(choices,
			choice{"c", "Show my sign-in code", "", "Your way back as the host. Keep it off the projector.",
				showSignInCode(s.visit, m, code).open})
	}
	if r.PlayedAlone || !slices.ContainsFunc(r.Players, func(p rooms.Player) bool { return p.Guesses > 0 }) {
		choices = append(choices, deleteChoice(s, m))
	}
	return choices
}

func (s *room) askMoreTime(m *menu) *prompt {
	return &prompt{
		visit: s.visit, back: m, title: m.title, question: "How much more time?", about: "Like 90s, 10m or 2d.",
		answer: func(text string) (screen, error) {
			by, err := typed.ParseDuration(text)
			if err != nil {
				return nil, problem.New(problem.Usage, "that %v", err)
			}
			return s.manage(m, rooms.Order{Action: "extend", By: by})
		},
	}
}

// seatChoices are the actions on one entrant, offered on the screen from.
func seatChoices(s *room, from screen, number int, name string) (choices []choice) {
	r, title := s.view.Room, "Room "+s.view.Room.Code
	if r.PlayedAlone {
		due := func() *prompt { return s.askDeadline(from, "The new deadline for "+name, seatOrder("due", number)) }
		retake := confirm(s.visit, from, title, "Start "+name+" afresh? Only the new attempt will count.",
			s.willManage(from, seatOrder("retake", number)))
		choices = []choice{{key: "u", label: "due", open: leadsTo(due)}, {key: "a", label: "retake", open: retake.open}}
	}
	if r.Class == "" { // a pupil's seat stays theirs, and their name is the class's
		rename := &prompt{
			visit: s.visit, back: from, title: title, question: "A new name for " + name,
			about: "They cannot change it back.", anyScript: true,
			answer: func(text string) (screen, error) {
				return s.manage(from, rooms.Order{Action: "rename", Number: number, NewName: text})
			},
		}
		choices = append(choices,
			choice{key: "r", label: "release", open: s.willManage(from, seatOrder("release", number))},
			choice{key: "u", label: "rename", open: rename.open})
	}
	remove := confirm(s.visit, from, title, "Remove "+name+" from the room?",
		s.willManage(s, seatOrder("remove", number)))
	return append(choices, choice{key: "x", label: "remove", open: remove.open})
}

// emptySeats lists the players who have lost their connection to a room with a shared clock.
func (s *room) emptySeats() []rooms.SeatState {
	if r := s.view.Room; !s.view.Host || !r.SharedClock || r.Phase == rooms.Finished || r.Phase == rooms.Expired {
		return nil
	}
	return s.seat.EmptySeats()
}

// emptySeatNote tells the host about the empty seats, or is "".
func (s *room) emptySeatNote() string {
	empty := s.emptySeats()
	if len(empty) == 0 {
		return ""
	}
	advice := s.look.KeyTip(" r releases it.")
	if len(empty) > 1 {
		advice = fmt.Sprintf(" and %d more%s.", len(empty)-1, s.look.KeyTip(": press r"))
	}
	if s.playing() && s.onBoard() { // where r repeats a row
		advice = phrase.If(len(empty) > 1, fmt.Sprintf(" and %d more", len(empty)-1)) + s.look.KeyTip(" (m manages)")
	} else if len(empty) == 1 {
		advice = "." + advice
	}
	const lead = "Empty seat: "
	return s.look.Warn.On(lead + layout.Clip(empty[0].Name, max(s.innerWidth(0)-len(lead+advice), 1)) + advice)
}

// releaseEmptySeat acts at once if there is one, and otherwise lets the host choose.
func (s *room) releaseEmptySeat() (screen, error) {
	empty := s.emptySeats()
	if len(empty) == 1 {
		return s.manage(s, seatOrder("release", empty[0].Number))
	}
	m := newRoomMenu(s)
	choices, err := m.load()
	m.list.choices = choices
	m.list.selected = max(slices.IndexFunc(choices, func(c choice) bool { return c.detail == emptySeat }), 0)
	return m, err
}
