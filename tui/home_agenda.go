package tui

import (
	"cmp"
	"fmt"
	"strconv"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/columns"
	"codebreaker/tui/internal/layout"
)

// agenda is what a pupil's class has for them to do.
type agenda struct {
	tasks []classes.Task
	timer rereadTimer
}

// loadAgenda keeps reading while a pupil looks at the home screen, since a lesson can begin at any time.
func (s *home) loadAgenda() {
	if !classes.IsPupil(s.session) {
		s.agenda.tasks = nil
	} else if s.agenda.timer.due(s.visit) {
		tasks, err := classes.Agenda(s.session)
		s.agenda.tasks = tasks
		s.showArenaError(err)
	}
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
