package durability

import (
	"os"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makePuzzleRecord, checkPuzzleRecord}) }

// On this board every other answer is right, so one can be given unseen.
const coinPuzzle = "puzzle --pegs 1 --colors 2 --json"

func makePuzzleRecord(t *testing.T, run func(name, command, input string) string) {
	for range 200 {
		if strings.Contains(run("petra", coinPuzzle, "1\n"), `"outcome":"won"`) {
			return
		}
	}
	t.Fatal("no puzzle was solved")
}

func checkPuzzleRecord(t *testing.T, server *apptest.Server, _ []record) {
	wantContains(t, server.Connect(loginOf(t, "petra")).Output("stats --json"), `"puzzles":{"solved":1,"run":1,"best_run":1,"level":1}`)
}

func TestAKillEndsThePuzzleRun(t *testing.T) {
	t.Parallel()
	server := apptest.StartBinary(t, apptest.Options{})
	makePuzzleRecord(t, func(name, command, input string) string {
		return server.Connect(loginOf(t, name)).Run(command, input).Stdout
	})
	server.Connect(loginOf(t, "petra")).Start(coinPuzzle).Stdout.WaitFor(`"clues"`)
	server.Signal(os.Kill)
	server.Wait()
	wantContains(t, server.Restart().Connect(loginOf(t, "petra")).Output("stats --json"), `"puzzles":{"solved":1,"run":0,"best_run":1,`)
}
