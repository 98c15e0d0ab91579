package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/lessons"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/presence"
	"codebreaker/tui/internal/keys"
)

// home is the first screen: what to do next, and then a few doors.
type home struct {
	*visit
	given arena.Start // options from the command line, for games started here

	lobby   arena.Lobby
	agenda  agenda
	puzzles puzzles.Own
	crowd   *presence.Crowd
	welcome []string // the operator's lines
	lessons lessons.Progress
	list    list
	doorsAt int // where the doors begin in the list
}

func (s *home) Update(msg tea.Msg) (screen, tea.Cmd) {
	switch msg := msg.(type) {
	case shownMsg:
		s.crowd = s.session.Follow(leaderboard.Key{}, 0, nil).Crowd
		s.reload()
	case changedMsg:
		s.crowd = s.session.Live().Crowd
		s.reloadOnNewDay()
		s.loadAgenda()
		s.listChoices()
	case tea.KeyPressMsg:
		s.reloadOnNewDay()
		s.loadAgenda() // which sets the alarm again
		name, more := keys.Name(msg), s.moreChoices(s)
		switch shortcut := slices.IndexFunc(more, func(c choice) bool { return c.key == name }); {
		case shortcut >= 0:
			return s.pick(s, more[shortcut]), nil
		case name == "q":
			return s, tea.Quit
		case name == "esc":
			s.warn("This is the first screen. Press q to quit.")
		default:
			return s.list.press(s.visit, s, msg), nil
		}
	}
	return s, nil
}

func (s *home) reload() {
	s.welcome = s.session.Welcome()
	if lobby, err := s.session.Lobby(); err != nil {
		s.showArenaError(err)
	} else {
		s.lobby = lobby
		s.wakeAt(lobby.Dailies[0].Next)
		s.showArenaError(s.loadPuzzles())
		s.showArenaError(s.loadLessons())
	}
	s.agenda.timer = rereadTimer{}
	s.loadAgenda()
	s.listChoices()
}

func (s *home) reloadOnNewDay() {
	if len(s.lobby.Dailies) == 0 || !s.session.Now().Before(s.lobby.Dailies[0].Next) {
		s.reload()
	} else {
		s.wakeAt(s.lobby.Dailies[0].Next) // the timer's clock may run ahead of the arena's
	}
}

func (s *home) listChoices() {
	choices := make([]choice, 0, len(s.list.choices))
	for _, offer := range homeNext() {
		choices = append(choices, offer(s)...)
	}
	s.doorsAt = len(choices)
	for _, offer := range homeDoors() {
		choices = append(choices, offer(s)...)
	}
	s.list.replace(choices)
}
