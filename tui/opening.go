package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/tui/internal/keys"
)

// opening is an empty board that asks whether to play a random game. No game
// is started, or taken over, before the answer.
type opening struct {
	*visit
	back  screen
	start arena.Start
}

func (s *opening) Press(key tea.KeyPressMsg) (screen, error) {
	name := keys.Name(key)
	isPeg := len(name) == 1 && strings.Contains("0123456789"+s.start.Rules.Alphabet(), name)
	switch {
	case name == "y" || name == "enter" || isPeg:
		next, err := startGame(s.visit, s.back, s.start)
		if isPeg && err == nil {
			return next.Press(key)
		}
		return next, err
	case name == "n":
		return askOwnSecret(s.visit, s, s.back, s.start.Rules), nil
	case name == "?":
		return newHelp(s.visit, s, s.start.Rules.Variant), nil
	}
	return s.otherKey(key, s.back, "For a random game, press y or type a peg. To set the code, press n.")
}

func (s *opening) View() []string {
	rules, question := s.start.Rules, "Would you like to play a random game?"+s.look.KeyTip(" (y/n)")
	return s.draw(boardPage(s.visit, boardParts{entry: new(newEntry(rules))}, page{
		titles: rulesTitles(rules, ""),
		status: wrapInBadge(s.look.Badge, question, s.innerWidth(0)),
		keys:   []keyHint{{"y", "yes, a random code"}, {"n", "no, my own"}, helpHint, leaveHint, backHint},
	}))
}
