package tui_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestALessonExplainsAMissAndLeadsToTheNext(t *testing.T) {
	server := serve(t)
	for name, window := range map[string]apptest.PTY{"alice": usual, "bob": smallest} {
		term := server.Player(name).Terminal("learn 4", window)
		expect(term, "no pins at all feels bad")
		if window.Width == smallest.Width {
			term.Send("\r")
		}
		for turn, rows := range []string{"1", "2", "3"} {
			expect(term, rows+" of 3")
			colors := "123456"
			for row := range turn + 1 {
				for _, color := range find(term, string(rune('1'+row))+` (\d) (\d) (\d) (\d) ·`) {
					colors = strings.ReplaceAll(colors, color, "")
				}
			}
			if turn == 0 {
				wrong := strings.Join(find(term, `1 (\d) (\d) (\d) (\d) ·`), "")
				press(term, wrong+"\r", "Try again", wrong+" has a "+wrong[:1])
			}
			press(term, strings.Repeat(colors[:1], 4)+"\r", "Right!")
			term.Send("n")
		}
		expect(term, "Count the colors")
		press(term, esc, "✓ 4 No pins")
	}
}

func TestTheFirstLessonIsAGuidedGame(t *testing.T) {
	term := serve(t).Player("alice").Terminal("learn", usual)
	expect(term, "A code of 3 colored pegs is hidden")
	press(term, "\r", "Enter any 3 numbers")
	press(term, "h", "any guess will do")
	term.Send("123\r")
	find(term, `(still fits?|pure luck)`)
}
