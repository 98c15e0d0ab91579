package tui_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestStatsLeadWithSkillForEachSetOfRules(t *testing.T) {
	alice := serve(t).Player("alice")
	// With two codes and one guess, a win and a loss are both adjusted to 1.5.
	alice.Run("mastermind --pegs 1 --colors 2 --guesses 1 --games 3", strings.Repeat("1\n", 3))
	alice.Run("mild --digits 12 --guesses 1 --games 1 --json", "000000000000\n")
	for options, pty := range map[string]apptest.PTY{"": usual, "home --ascii": {Term: "xterm", Width: 40, Height: 15}} {
		margin, floor := "1.50 ±0.00", "1.5 ▁▁▁"
		if options != "" {
			margin, floor = "1.50 +/-0.00", "1.5 |..."
		}
		term := alice.Terminal(options, pty)
		press(term, "s", "(1/2)", margin, "1 of 1", "Trend of skill, last 3 games", floor)
		press(term, "\t", "Master Mild", "bots (2/2)", "from the second game on", "game wins")
	}
}
