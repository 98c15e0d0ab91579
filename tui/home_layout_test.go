package tui_test

import (
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestABusyHomeScreenFitsEveryWindow(t *testing.T) {
	server := serve(t, "--motd", apptest.WriteFile(t, "motd", "Welcome to the club.\nTwo.\nThree.\nFour.\nThe last line.\n"))
	alice := server.Player("alice")
	alice.Run("mastermind --random "+unguessable, wildGuess)
	alice.Run("mild --random --digits 12", "123456789123\n")
	server.Player("bob").Start("duel").Stderr.WaitFor("/computer")

	every := []string{"Welcome to the club.", "Join bob", "Unfinished games", "Next lesson", "m Mastermind", "o More"}
	expect(alice.Terminal("", usual), every...)
	expect(alice.Terminal("", apptest.PTY{Width: 80, Height: 19}), every...)
	expect(alice.Terminal("", apptest.PTY{Width: 160, Height: 50}), append(every, "The last line.")...)

	small := alice.Terminal("", smallest)
	expect(small, "Welcome to the club.", "w Join bob", "m Mastermind")
	press(small, "x", "The last line.")
	press(small, esc+end+"\r", "Leaderboards", "Solver")
}

func TestHomeLeadsWithWhatToDoNext(t *testing.T) {
	alice := serve(t).Player("alice")
	expect(alice.Terminal("", smallest), "▸ n New here?", "d Daily Mastermind", "o More")
	press(alice.Terminal("", usual), "\r", "lesson 1")

	alice.Run("daily", "1111\n/quit\n")
	alice.Run("mastermind --random "+unguessable, wildGuess)
	term := alice.Terminal("", usual)
	expect(term, "▸ u Unfinished game", "e Daily Master Mild open", "n Next lesson")
	press(term, "d", "You are the first to finish this daily.", "Your calendar", "Mo Tu We")
	press(term, "c\r", "as practice", "▸ 1 _")
}
