package tui

import (
	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/lessons"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/state/presence"
	"codebreaker/tui/internal/keys"
)

// home is the first screen: what to do next, and then the ways to play.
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
	mainAt  int // where mainChoices begin in the list
}

func (s *home) Update(msg tea.Msg) (screen, error) {
	switch msg.(type) {
	case shownMsg:
		s.crowd = s.followCrowd()
		s.reload()
	case changedMsg:
		s.crowd = s.session.Live().Crowd
		s.reloadOnNewDay()
		s.loadAgenda()
		s.listChoices()
	}
	return s, nil
}

func (s *home) Press(key tea.KeyPressMsg) (screen, error) {
	s.reloadOnNewDay()
	s.loadAgenda() // which sets the alarm again
	name := keys.Name(key)
	switch shortcut, found := withKey(s.moreChoices(s), name); {
	case found:
		return s.pick(s, shortcut)
	case name == "q":
		return nil, errQuit
	case name == "esc":
		s.warn("This is the first screen. Press q to quit.")
		return s, nil
	}
	return s.list.press(s.visit, s, key)
}

func (s *home) reload() {
	s.welcome = s.session.Welcome()
	if lobby, err := s.session.Lobby(); err != nil {
		s.showArenaError(err)
	} else {
		s.lobby = lobby
		s.wakeAt(lobby.Dailies[0].Next)
		s.puzzles, err = puzzles.OwnStats(s.session)
		s.showArenaError(err)
		s.lessons, err = lessons.OwnProgress(s.session)
		s.showArenaError(err)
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
	next := s.nextChoices()
	s.mainAt = len(next)
	s.list.replace(append(next, s.mainChoices()...))
}
