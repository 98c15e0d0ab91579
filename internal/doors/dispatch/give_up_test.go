package dispatch_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

const (
	hugeBoard = " --pegs 12 --colors 9"
	hugeGuess = "123456789123"
)

func TestLineModeTellsAPersonWhatGivingUpCosts(t *testing.T) {
	w := newWorld(t)
	for i, c := range []struct{ command, typed, cost, end string }{
		{"mastermind --random" + hugeBoard, hugeGuess + "\r", "It counts as a loss", "You quit after 1 guess"},
		{"duel --rival easy", "", "It counts as a loss", "You quit"},
		{"puzzle", "", "It counts as a miss", "The code"},
	} {
		term := w.actor(string(rune('a'+i))+"player").Terminal(c.command+" --plain",
			apptest.PTY{Width: 200, Height: 50})
		term.Send(c.typed + "/quit\r/board\r/quit\r")
		term.WaitUntil("two warnings", func(text string) bool { return strings.Count(text, "Give up? "+c.cost) == 2 })
		term.Send("/quit\r")
		term.WaitFor(c.end)
	}
}

func TestTheMenuAsksBeforeGivingUpWithoutATerminal(t *testing.T) {
	ann := newWorld(t).actor("ann")
	// A pipe is told ahead, and is never asked.
	wantText(t, ann.Run("mastermind --random"+hugeBoard, hugeGuess+"\n").Stderr, "/quit gives up. It counts as a loss")
	menu := ann.Start("menu")
	menu.Stdout.WaitFor("Go on with")
	lines := strings.Split(strings.Split(menu.Stdout.String(), "Go on with")[0], "\n")
	menu.Send(strings.TrimSpace(lines[len(lines)-1]) + "\n/quit\n")
	menu.Stderr.WaitFor("Give up? It counts as a loss")
	menu.Send("/quit\n")
	menu.Stdout.WaitFor("You quit after 1 guess")
}

func TestNewAsksOnATerminalInLineMode(t *testing.T) {
	ann := newWorld(t).actor("ann")
	ann.Run("mastermind --random"+hugeBoard, hugeGuess+"\n")
	for lost, answer := range []string{"", "y"} {
		term := ann.Terminal("mastermind --random --new --plain"+hugeBoard, apptest.PTY{Width: 200})
		term.WaitFor("It counts as a loss")
		term.Send(answer + "\r\x04")
		term.Wait()
		if history := ann.Output("history"); strings.Count(history, "quit") != lost {
			t.Errorf("after %q the history is %q", answer, history)
		}
	}
}
