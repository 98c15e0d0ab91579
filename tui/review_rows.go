package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/rules/solver"
	"codebreaker/tui/internal/keys"
)

func (s *review) Press(key tea.KeyPressMsg) (screen, error) {
	name := keys.Name(key)
	by, _ := keys.Step(name, 0)
	helpful, taught := s.lesson()
	switch {
	case s.hasRows() && (by == 1 || by == -1):
		s.row, s.following = keys.Cycle(s.row, by, len(s.found.Steps)), true
	case s.scroll.Press(name):
		s.following = false
	case name == "l" && s.hasRows():
		step := s.found.Steps[s.row]
		left := solver.List{Remaining: step.After, Codes: step.Codes}
		return s.showList(s, s.found.Game.Rules, listMsg{value: left}, nil)
	case name == "p" && s.hasRows() && s.canPlayOn():
		return playOn(s.visit, s, s.found.Game.ID, s.row+1)
	case name == "t" && taught:
		return openLesson(s.visit, s, helpful)
	default:
		return s.otherKey(key, s.back, "Esc goes back.")
	}
	return s, nil
}

func (s *review) hasRows() bool { return s.found != nil && len(s.found.Steps) > 0 }

// lesson is the one on the chosen row's mistake, if it was one.
func (s *review) lesson() (lesson.Lesson, bool) {
	if s.found == nil || len(s.found.Advice.Rows) == 0 {
		return lesson.Lesson{}, false
	}
	return lesson.On(s.found.Game.Rules.Variant, s.found.Advice.Rows[s.row].Mistake)
}

// canPlayOn is false for a game of the solver's, which is not stored.
func (s *review) canPlayOn() bool { return s.found.Game.ID != "" }

func (s *review) keys() []keyHint {
	if !s.hasRows() {
		return []keyHint{backHint}
	}
	_, taught := s.lesson()
	return []keyHint{
		{"↑↓", "row"}, hintIf(s.canPlayOn(), "p", fmt.Sprint("practice from row ", s.row+1)),
		hintIf(taught, "t", "teach me"),
		{"l", "codes left"}, {"pgdown", "scroll"}, backHint,
	}
}
