package tui

import (
	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/presence"
	"codebreaker/tui/internal/keys"
)

// home is the first screen: what there is to play, then everything else.
type home struct {
	*visit
	given arena.Start // options from the command line, for games started here

	lobby   arena.Lobby
	agenda  agenda
	puzzles puzzles.Own
	crowd   *presence.Crowd
	welcome []string // the operator's lines
	list    list
	starts  [homeSectionCount + 1]int // where each section begins in the list, and where the last ends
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
		switch name := keys.Name(msg); {
		case name == "y" && len(s.welcome) > 0:
			return s.wholeWelcome(), nil
		case name == "q":
			return s, tea.Quit
		case name == "esc":
			s.warn("This is the first screen. Press q to leave.")
		case name == "left" || name == "right":
			s.switchColumn()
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
	for i, section := range homeSections() {
		for _, offer := range section.offers {
			choices = append(choices, offer(s)...)
		}
		s.starts[i+1] = len(choices)
	}
	s.list.replace(choices)
}

// switchColumn moves the selection to the section beside its own.
func (s *home) switchColumn() {
	from := 0
	for s.list.selected >= s.starts[from+1] {
		from++
	}
	to := (from + sectionsInColumn) % homeSectionCount
	s.list.selected = min(s.starts[to]+s.list.selected-s.starts[from], s.starts[to+1]-1)
}
