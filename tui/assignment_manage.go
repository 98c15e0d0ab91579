package tui

import (
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/typed"
)

// deadlineChoices are the host's for a room that is played alone. They are there after its end too.
func deadlineChoices(s *room, m *menu, r *rooms.Room) []choice {
	choices := []choice{{"d", "Change the deadline", phrase.DueShort(r.Deadline),
		"For everyone, either way. After the end, it opens the unplayed rounds again.",
		leadsTo(func() *prompt {
			return s.askDeadline(m, "The new deadline, for everyone", rooms.Order{Action: "due"})
		})}}
	if r.Class == "" { // the list has everyone who can be named
		return choices
	}
	askPupil := &prompt{
		visit: s.visit, back: m, title: m.title, question: "The pupil's name or id", anyScript: true,
		answer: func(name string) (screen, error) {
			if name == "" { // which would mean everyone
				return m, nil
			}
			return s.askDeadline(m, "The new deadline for "+name, rooms.Order{Action: "due", Name: name}), nil
		},
	}
	return append(choices,
		choice{"o", "One pupil's deadline", "", "Also for a pupil who has not come yet.", askPupil.open})
}

func (s *room) askDeadline(from screen, question string, order rooms.Order) *prompt {
	r := s.view.Room
	return askDue(s.visit, from, "Room "+r.Code, question, r.Deadline.Location(),
		func(due typed.When, zone string) (screen, error) {
			order.Due, order.Zone = due, zone
			return s.manage(from, order)
		})
}

// deleteChoice says what would go before it asks.
func deleteChoice(s *room, m *menu) choice {
	code, order := s.view.Room.Code, rooms.Order{Action: "delete"}
	return choice{"z", "Delete the room", "", "Erase it, with all of its games.", func() (screen, error) {
		change, err := s.session.ManageRoom(code, order)
		if err != nil {
			return nil, err
		}
		question := "Erase " + phrase.Deletion(code, *change.Deletion) + "? It cannot be undone."
		return m.confirm(question, func() (screen, error) {
			if _, err := s.session.ManageRoom(code, rooms.Order{Action: "delete", Yes: true}); err != nil {
				return nil, err
			}
			back := s.leave()
			s.exit.result, s.exit.resume = result{}, wayBack{}
			s.say("Room %s is erased.", code)
			return back, nil
		}), nil
	}}
}
