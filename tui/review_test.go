package tui_test

import (
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestAReviewOpensWithTheCostliestGuess(t *testing.T) {
	alice := serve(t).Player("alice")
	alice.Run("mastermind --secret 3456", "1122\n2211\n3456\n")
	for _, window := range []apptest.PTY{usual, smallest} {
		term := alice.Terminal("review", window)
		expect(term, "Row 2 (2211) cost most. It tested nothing new.", "A better guess was", "practice from row 2")
		press(term, "p", "from row 2", "256 codes left")
	}
	term := alice.Terminal("review", usual)
	press(term, "?", "How to read a review", "Par is")
	press(term, esc+"h", "Test something new")
}
