package tui

import (
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/tui/internal/editor"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/look"
)

// secret is the screen on which a code is typed unseen.
type secret struct {
	*visit
	back  screen
	rules game.Rules
	about string
	use   func(game.Code) (screen, error)
	row   *editor.Editor
}

func askSecret(v *visit, back screen, rules game.Rules, about string, use func(game.Code) (screen, error)) *secret {
	return &secret{visit: v, back: back, rules: rules, about: about, use: use, row: editor.New(rules)}
}

// askOwnSecret asks for a secret and starts a game with it. Leaving the game goes to the screen after.
func askOwnSecret(v *visit, back, after screen, rules game.Rules) *secret {
	return askSecret(v, back, rules, "Then hand over to a friend, or break it yourself. This game is not ranked.",
		func(code game.Code) (screen, error) {
			return startGame(v, after, arena.Start{Rules: rules, Secret: code})
		})
}

func (s *secret) Press(key tea.KeyPressMsg) (screen, error) {
	switch keys.Name(key) {
	case "esc", "q", "up", "down": // the arrows would step through pegs that cannot be seen
		return s.otherKey(key, s.back, "Type the code.")
	case "enter":
		code, err := s.row.Submit()
		if err == nil {
			s.row.Set("")
			return s.use(code)
		}
		s.showMaskedError(err)
	default:
		used, err := edit(s.row, key)
		s.showMaskedError(err)
		if !used {
			s.ignore(key, "Type the code.")
		}
	}
	return s, nil
}

// showMaskedError keeps a repeated color's name off the screen.
func (s *secret) showMaskedError(err error) {
	if errors.Is(err, editor.ErrRepeat) {
		err = errors.New("a color is there twice, and this game has no repeats")
	}
	s.showInputError(err)
}

func (s *secret) View() []string {
	return s.draw(page{
		titles: rulesTitles(s.rules, "your code"),
		body:   s.body,
		keys:   []keyHint{placeHint(s.rules), {"backspace", "erase"}, {"enter", "confirm"}, backHint},
	})
}

func (s *secret) body(width, _ int) []string {
	masked := strings.Map(func(symbol rune) rune {
		if strings.ContainsRune(s.rules.Alphabet(), symbol) {
			return look.Masked
		}
		return symbol
	}, string(s.row.Code()))
	g := newGrid(s.look, s.rules).FitPegs(width - len("    +99"))
	return append([]string{
		s.look.Strong.On("Enter the code, unseen"),
		"",
		s.look.Accent.On("▸ ") + g.Editing(s.row, game.Code(masked)),
		"",
	}, s.dimmed(s.about)...)
}
