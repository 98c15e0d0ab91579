package tui_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func expectNoCode(t *testing.T, term *apptest.Terminal, code string) {
	t.Helper()
	text := squeezed(term.Text())
	for _, spoiler := range []string{"code was", " " + code + ".", " " + code + " ", strings.Join(strings.Split(code, ""), " ")} {
		if strings.Contains(text, spoiler) {
			t.Errorf("%q is beside the text to share:\n%s", spoiler, term.Text())
		}
	}
}

func TestNoCodeIsLeftBesideTextToShare(t *testing.T) {
	server, _ := serveAt(t, noon)
	term := server.Player("scout").Terminal("daily", usual)
	code := win(term)
	press(term, "s", "Codebreaker Mastermind")
	expectNoCode(t, term, code)
	term.Send("q")
	expectRestored(t, term, 0, "Codebreaker Mastermind", "You won in")
	expectNoCode(t, term, code)

	wrong := strings.NewReplacer("1", "2", "2", "1", "3", "1", "4", "1", "5", "1", "6", "1").Replace(code) + "\r"
	won := "d" + code + "\r"
	for name, test := range map[string]struct{ keys, left string }{
		"won":      {won, "You won in 1 guess!"},
		"lost":     {"d" + wrong + strings.Repeat(wrong+"\r", 9), "Game over after 10 guesses."},
		"quit":     {"d" + wrong + "q\r", "You gave up after 1 guess."},
		"reviewed": {won + "sv", "You won in 1 guess!"},
		"two":      {won + esc + "e0000\rq\r" + esc + "d", "Master Mild: You"},
		"reused":   {won + esc + "p" + up + up + right + "\r" + code + "\rq\r", "You gave up after 0 guesses."},
	} {
		term := server.Player(name).Terminal("", usual)
		term.Send(test.keys)
		term.EndInput()
		expectRestored(t, term, 0, "Codebreaker Mastermind", test.left)
		expectNoCode(t, term, code)
	}
}
