package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/rules/solver"
	"codebreaker/tui/internal/keys"
)

func (s *review) press(key tea.KeyPressMsg) screen {
	name := keys.Name(key)
	by, moves := keys.Step(name, 0)
	moves = moves && (by == 1 || by == -1) && s.found != nil && len(s.found.Steps) > 0
	helpful, taught := s.lesson()
	switch {
	case name == "esc":
		return s.back
	case moves:
		s.row, s.following = keys.Cycle(s.row, by, len(s.found.Steps)), true
	case s.scroll.Press(name):
		s.following = false
	case s.found == nil || len(s.found.Steps) == 0:
		s.ignore(key, "Esc goes back.")
	case name == "l":
		step := s.found.Steps[s.row]
		return s.showList(s, s.found.Game.Rules, listMsg{value: solver.List{Remaining: step.After, Codes: step.Codes}}, nil)
	case name == "p" && s.canPlayOn():
		return s.choose(s, func() (screen, error) { return playOn(s.visit, s, s.found.Game.ID, s.row+1) })
	case name == "t" && taught:
		return s.choose(s, func() (screen, error) { return openLesson(s.visit, s, helpful) })
	default:
		s.ignore(key, "Esc goes back.")
	}
	return s
}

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
	if s.found == nil || len(s.found.Steps) == 0 {
		return []keyHint{backHint}
	}
	_, taught := s.lesson()
	return []keyHint{
		{"↑↓", "row"}, hintIf(s.canPlayOn(), "p", fmt.Sprint("practice from row ", s.row+1)),
		hintIf(taught, "t", "teach me"),
		{"l", "codes left"}, {"pgdown", "scroll"}, backHint,
	}
}
