package durability

import (
	"os"
	"slices"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/gametest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makePuzzles, checkPuzzles}) }

// puzzleAnswer works out the default Mastermind puzzle that the events begin with.
func puzzleAnswer(t *testing.T, events string) string {
	type clue struct {
		Guess game.Code
		game.Feedback
	}
	rules, clues := game.Default(game.Mastermind), parseLines[struct{ Clues []clue }](t, events)[0].Clues
	codes := gametest.AllCodes(rules)
	return string(codes[slices.IndexFunc(codes, func(code game.Code) bool {
		return !slices.ContainsFunc(clues, func(c clue) bool { return rules.Score(code, c.Guess) != c.Feedback })
	})])
}

// makePuzzles solves one puzzle, and leaves the next open after a hint.
func makePuzzles(t *testing.T, run func(name, command, input string) string) {
	answer := puzzleAnswer(t, run("petra", "puzzle --json", ""))
	wantContains(t, run("petra", "puzzle --json", answer+"\n"), `"outcome":"won"`)
	run("petra", "puzzle --json", "/hint\n")
}

// makeSprint is no fixturePart, since it must read a puzzle before it answers.
func makeSprint(t *testing.T, server *apptest.Server) {
	session := server.Connect(loginOf(t, "sprinter")).Start("sprint --json")
	session.Send(puzzleAnswer(t, session.Stdout.Line()) + "\n/quit\n")
	wantContains(t, session.Wait().Stdout, `"event":"summary","solved":1`)
}

func checkPuzzles(t *testing.T, server *apptest.Server, records []record) {
	petra := server.Connect(loginOf(t, "petra"))
	wantContains(t, petra.Output("stats --json"), `"puzzles":{"solved":1,"run":1,"best_run":1,"level":1}`)
	if !slices.ContainsFunc(records, func(r record) bool { return r.Type == "puzzle" }) {
		// Format 2 kept no puzzles, and one record, which both games carry on from.
		wantContains(t, petra.Output("stats --json"),
			`{"variant":"mastermind","run":1,"best_run":1,"level":1},{"variant":"mild","run":1,"best_run":1,"level":1}`)
		return
	}
	answer := puzzleAnswer(t, petra.Run("puzzle --json", "").Stdout)
	wantContains(t, petra.Output("top --sprint --bots --json"), `{"rank":1,"name":"sprinter","solved":1,"provisional":false}`)
	wantContains(t, petra.Run("puzzle --json", answer+"\n").Stdout, `"outcome":"won"`, `"hints":1`)
}

func TestAKillKeepsThePuzzleAndTheRun(t *testing.T) {
	t.Parallel()
	server := apptest.StartBinary(t, apptest.Options{})
	petra := server.Connect(loginOf(t, "petra"))
	petra.Run("puzzle --json", puzzleAnswer(t, petra.Run("puzzle --json", "").Stdout)+"\n")
	answer := puzzleAnswer(t, petra.Start("puzzle --json").Stdout.Line())
	server.Signal(os.Kill)
	server.Wait()
	wantContains(t, server.Restart().Connect(loginOf(t, "petra")).Run("puzzle --json", answer+"\n").Stdout,
		`"puzzles":{"solved":2,"run":2,"best_run":2,"level":2}`)
}
