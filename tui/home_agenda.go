package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
	"codebreaker/tui/internal/layout"
)

// agenda is what will not wait: the work of a pupil's class, or anyone else's room whose clock runs on without them.
type agenda struct {
	tasks   []classes.Task
	running []rooms.Listing
	timer   rereadTimer
}

// loadAgenda keeps reading while a pupil looks at the home screen, since a lesson can begin at any time.
// For others it reads once, and then for as long as a room is on.
func (s *home) loadAgenda() {
	a, unread := &s.agenda, s.agenda.timer == rereadTimer{}
	var err error
	switch {
	case classes.IsPupil(s.session):
		if a.running = nil; a.timer.due(s.visit) {
			a.tasks, err = classes.Agenda(s.session)
		}
	case s.lobby.Rooms == 0 || !unread && len(a.running) == 0:
		a.tasks, a.running = nil, nil
	case a.timer.due(s.visit):
		a.running, err = s.session.Rooms(s.lobby.Rooms)
		a.tasks, a.running = nil, slices.DeleteFunc(a.running, func(r rooms.Listing) bool {
			on := r.Phase == rooms.Running || r.Phase == rooms.Between
			return !on || !r.Mine || !r.Due.IsZero() || r.ComputerLevel != ""
		})
	}
	s.showArenaError(err)
}

func (s *home) runningRoomChoices() []choice {
	if len(s.agenda.running) == 0 {
		return nil
	}
	c := roomChoice(s.visit, s, s.agenda.running[0])
	c.key, c.label = "b", "Back to your "+string(s.agenda.running[0].Kind)
	return []choice{c}
}

func (s *home) agendaChoices() (choices []choice) {
	const most, longestTitle = 3, 18
	for i, task := range s.agenda.tasks {
		c := choice{strconv.Itoa(i + 1), "Join the lesson", "on now",
			"Your class is playing " + task.Rules.Variant.Title() + ".",
			func() (screen, error) { return joinRoom(s.visit, s, task.Room, "") }}
		if i == most-1 && len(s.agenda.tasks) > most {
			return append(choices, choice{c.key, "More homework", fmt.Sprint(len(s.agenda.tasks)-i, " to do"),
				"Everything that your class has been set.", func() (screen, error) { return openClasses(s.visit, s) }})
		}
		if title := cmp.Or(task.Title, "Homework"); !task.Lesson {
			c.label = columns.Isolate(layout.Clip(title, longestTitle))
			c.detail = dotted("due "+phrase.DueDay(task.Due), fmt.Sprint(task.Done, "/", task.Rounds))
			c.about = fmt.Sprintf("Homework, due %s. You have done %d of %s.",
				phrase.Due(task.Due), task.Done, plural(task.Rounds, "round"))
		}
		choices = append(choices, c)
	}
	return choices
}
