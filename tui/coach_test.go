package tui_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

func TestCoachGivesItsReasonAndLeavesAHintAlone(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --secret 1116", usual)
	press(term, "l", "They are listed once there are 12 or fewer.")
	press(term, "1111\r2345", "Coach: if this were the code, row 1 would have had 0 black, not 3.")
	press(term, "\rh", "It is a probe: it cannot win")
	press(term, left+"?", "How to play")
	press(term, esc+left+right+"\r", "1 code left")
	if _, sinceHint, _ := strings.Cut(string(term.Raw()), "probe"); strings.Contains(sinceHint, "Coach:") {
		t.Errorf("the hint was scolded:\n%s", term.Text())
	}
	press(term, "l", "1 code left", "1 1 1 6", "fits every row")
	press(term, "\r\r", "You won in 4 guesses")
}

func TestReviewShowsParListsCodesAndPlaysOn(t *testing.T) {
	for _, window := range []apptest.PTY{usual, smallest} {
		t.Run("", func(t *testing.T) {
			alice := serve(t).Player("alice")
			alice.Run("mastermind --secret 1116", "1111\n2345\n1116\n")
			term := alice.Terminal("review", window)
			find(term, `won in 3 · par \d`)
			press(term, down+"l", "4 codes left", "1 1 1 6", "1 1 6 1", "1 6 1 1", "6 1 1 1")
			press(term, esc+down, "practice from row 3")
			press(term, "p", "from row 3", "2 3 4 5", "4 codes left")
			press(term, "1116\r", "You won in 3 guesses")
		})
	}
}

func TestSolverScreenListsTheCodes(t *testing.T) {
	term := serve(t).Player("alice").Terminal("", usual)
	press(term, "v\r1111\r3 0\r2345\r0 0\r", "4 codes left", "It is a probe")
	press(term, "l", "1 1 1 6", "6 1 1 1", "fits every row")
}

func TestRulesScreenHasPresetsAndProposesALimit(t *testing.T) {
	term := serve(t).Player("alice").Terminal("", usual)
	press(term, "p", "First game 24 codes", "Classic · 1,296 codes")
	press(term, "r", "Bulls and Cows · 5,040 codes", "barred")
	press(term, "r", "Super 5x8 · 32,768 codes")
	press(term, down+"12", "12 guesses are too few for 68,719,476,736 codes. Press f for 20.")
	press(term, "f", "Your own rules · 68,719,476,736 codes")
	press(term, "\r", "12x8", "68,719,476,736 codes left", "18 · ·", "↓ 2 more") // 20 rows
}

func TestHomeListsEveryUnfinishedGame(t *testing.T) {
	server, clock := serveAt(t, noon)
	alice := server.Player("alice")
	for _, command := range []string{"mastermind --secret 1122", "mild --secret 1234", "mastermind --pegs 5 --secret 11223"} {
		alice.Run(command, "3333\n33333\n")
		clock.Advance(time.Minute)
	}
	term := alice.Terminal("", usual)
	expect(term, "Unfinished games 3 games")
	press(term, "u", "Unfinished games", "5 pegs", "4 digits", "4 pegs")
	press(term, down+down+"\r1122\r", "You won in 2 guesses")
	press(term, esc, "Unfinished games 2 games")
}
