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

	every := []string{"Welcome to the club.", "m Mastermind", "All unfinished", "Puzzles", "Join bob", "Rooms", "How to play", "Solver"}
	expect(alice.Terminal("", usual), every...)
	expect(alice.Terminal("", apptest.PTY{Width: 80, Height: 19}), every...)
	expect(alice.Terminal("", apptest.PTY{Width: 160, Height: 50}), append(every, "The last line.")...)

	small := alice.Terminal("", smallest)
	expect(small, "Welcome to the club.", "m Mastermind", "bob is waiting. Press w")
	press(small, "y", "The last line.")
	press(small, esc+end, "Solver")
}

func TestArrowsCrossToTheSectionBeside(t *testing.T) {
	term := serve(t).Player("alice").Terminal("", usual)
	press(term, down+right, "▸ s Stats")
	press(term, end+left, "▸ r Rooms")
}
