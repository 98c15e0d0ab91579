package tui_test

import (
	"strings"
	"testing"
)

func TestGivingUpSaysItsCostFirst(t *testing.T) {
	server := serve(t)
	homework := strings.Fields(server.Player("teacher").Output("assignment"))[1][:6]
	for _, c := range []struct{ command, ready, keys, cost string }{
		{"mastermind --random " + unguessable, "ranked", wildGuess, "It counts as a loss, at 11 guesses, on the leaderboard."},
		{"daily mild", "daily", "0123\r", "It counts as a loss, and you have no second try."},
		{"duel --rival easy", "You play Computer", "", "It counts as a loss, at 11 guesses."},
		{"join " + homework, "You play as", "\r", "at 11 guesses, and the round cannot be played again."},
		{"puzzle", "give up", "", "It counts as a miss"},
		{"mastermind --secret 1234", "enter guess", "1111\r", "Give up this game? Enter gives up"},
	} {
		term := server.Player("alice").Terminal(c.command, usual)
		expect(term, c.ready)
		term.Resize(smallest.Width, smallest.Height)
		press(term, c.keys+"q", c.cost, "any other key")
	}
}

func TestNewAsksBeforeItGivesAGameUp(t *testing.T) {
	alice := serve(t).Player("alice")
	alice.Run("mastermind --random "+unguessable, wildGuess+"\n")
	kept := alice.Terminal("mastermind --random --new "+unguessable, usual)
	expect(kept, "It counts as a loss")
	kept.Send("n" + ctrlC)
	expectRestored(t, kept, 0, "Your game is kept")

	replaced := alice.Terminal("mastermind --random --new "+unguessable, usual)
	expect(replaced, "It counts as a loss")
	press(replaced, "\r", "▸ 1 _")
	if history := alice.Output("history"); strings.Count(history, "quit") != 1 {
		t.Errorf("the history is %q", history)
	}
}
