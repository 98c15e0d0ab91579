package tui_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/testing/apptest"
)

var clueOnScreen = regexp.MustCompile(`\d (\d \d \d \d) [●○· ]+(\d) ?b\S* (\d)`)

// readPuzzle works out a default Mastermind puzzle from the screen, once all of it is there.
func readPuzzle(term *apptest.Terminal) (answer string, clues []game.Row) {
	rules := game.Default(game.Mastermind)
	all, _ := solver.AllCodes(rules)
	expect(term, "one answer")
	term.WaitUntil("a puzzle", func(screen string) bool {
		clues = nil
		for _, row := range clueOnScreen.FindAllStringSubmatch(squeezed(screen), -1) {
			guess, _ := rules.ParseGuess(row[1])
			feedback, _ := rules.ParseFeedback(row[2] + "," + row[3])
			clues = append(clues, game.Row{Guess: guess, Feedback: feedback})
		}
		fits := slices.DeleteFunc(slices.Collect(all.Codes()), func(code game.Code) bool {
			_, ruledOut := solver.RuledOutBy(rules, clues, code)
			return ruledOut
		})
		if len(fits) == 1 {
			answer = string(fits[0])
		}
		return len(fits) == 1
	})
	return answer, clues
}

func TestPuzzlesFollowOneAnother(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("", usual)
	press(term, "z\r", "level 1")
	answer, clues := readPuzzle(term)
	press(term, string(clues[0].Guess)+"\r", "That is one of the clues")
	press(term, answer+"\r\r", "Solved!")
	term.Send("n")
	answer, _ = readPuzzle(term)
	press(term, answer+"\r", "Solved!", "2 in a row, your best yet. Up to level 2.")

	press(term, "n", "one answer", "level 2")
	_, clues = readPuzzle(term)
	press(term, "h", "Hint 1", "▸", "×")
	press(term, esc, "Your puzzle is kept", "one is open")
	press(term, "\r", "you left open", "Hint 1")
	press(term, string(clues[0].Guess)+"\r\r", "Wrong", "row 1 would have had 4 black", "That ends your run of 2. Back to level 1.")
	press(term, "h", "Step 1 of")
	press(term, strings.Repeat("h", 20), "That was the last step")
	press(term, esc, "Wrong")
	press(term, esc, "2 solved, 0 in a row, best run 2")
	term.Send(ctrlC)
	expectRestored(t, term, 0, "Puzzles: 2 solved")
	press(alice.Terminal("", usual), "s", "Puzzles", "solved", "best run")
}

func TestPuzzleOnTheSmallestScreen(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("puzzle mild --level 5", smallest)
	press(term, "", "level 5", "one answer")
	press(term, "q\r", "You gave up", "next puzzle")
	press(term, "h", "Step 1 of")
	press(term, strings.Repeat("h", 99), "That was the last step")
	press(term, esc, "You gave up")
	press(term, "n", "level 5", "one answer")
	press(alice.Terminal("", smallest), "zc"+down+down+"12\r", "too large")
	expectRestored(t, alice.Terminal("puzzle --pegs 12", usual), 2, "too large")
}

func TestASprintEndsWhenItsTimeIsUp(t *testing.T) {
	server, clock := serveAt(t, time.Date(2030, 3, 14, 12, 0, 0, 0, time.UTC))
	term := server.Player("alice").Terminal("sprint", usual)
	press(term, "", "a miss costs 20 seconds")
	press(term, "\r", "0 solved", "5:00")
	answer, _ := readPuzzle(term)
	press(term, answer+"\r", "Solved!", "1 solved")
	term.Send("1\x7f") // clears the message
	_, clues := readPuzzle(term)
	press(term, string(clues[0].Guess)+"\r\r", "That costs 20 seconds", "4:40")
	clock.Advance(280 * time.Second)
	expect(term, "1 solved, 1 missed. That is your best yet")
	press(term, "h", "Step 1 of", "1 of 2")
	press(term, esc, "new sprint")
	press(term, "t", "Mastermind sprints", "alice")
	expect(server.Player("bob").Terminal("top --sprint", smallest), "Solved", "alice")
}
