package dispatch_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/testing/apptest"
)

// onlyFit finds the one code that fits the clues.
func onlyFit(t *testing.T, rules game.Rules, clues []game.Row) game.Code {
	t.Helper()
	all, _ := solver.AllCodes(rules)
	fits := slices.DeleteFunc(slices.Collect(all.Codes()), func(code game.Code) bool {
		return slices.ContainsFunc(clues,
			func(clue game.Row) bool { return rules.Score(code, clue.Guess) != clue.Feedback })
	})
	if len(fits) != 1 {
		t.Fatalf("%v fit %v", fits, clues)
	}
	return fits[0]
}

func readPuzzle(t *testing.T, session *apptest.Session) (level int, clues []game.Row) {
	t.Helper()
	var start struct {
		Level int
		Clues []event
	}
	must(t, json.Unmarshal([]byte(session.Stdout.Line()), &start))
	for _, clue := range start.Clues {
		if clue.Event != "feedback" {
			t.Errorf("a clue is no feedback event: %+v", clue)
		}
		clues = append(clues, game.Row{Guess: clue.Guess, Feedback: clue.Feedback})
	}
	return start.Level, clues
}

func TestPuzzlesInJSON(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	solved := 0
	for _, variant := range game.Variants() {
		for level := 1; level <= 5; level++ {
			session := alice.Start(fmt.Sprintf("puzzle %s --json --level %d", variant, level))
			got, clues := readPuzzle(t, session)
			if got != level {
				t.Errorf("%s: asked for level %d, got %d", variant, level, got)
			}
			answer := onlyFit(t, game.Default(variant), clues)
			session.Send("x\n/codes\n" + string(answer) + "\n")
			solved++
			wantText(t, session.Wait().Stdout, `"event":"invalid"`, `"code":"refused"`,
				`{"event":"feedback","guess":"`+string(answer),
				fmt.Sprintf(`{"event":"end","outcome":"won","guesses":1,"secret":%q,`+
					`"puzzles":{"solved":%d,"run":%d,`,
					answer, solved, level), `"steps":[{"event":"step","rows":[`)
		}
	}
	session := alice.Start("puzzle --json")
	_, clues := readPuzzle(t, session)
	session.Send(string(clues[0].Guess) + "\n")
	wantText(t, session.Wait().Stdout, `"ruled_out_by":1,"reason":"if this were the code, row 1 would have had 4 black`,
		`"outcome":"lost"`)
	wantText(t, alice.Output("stats --json"), `"games":0,"wins":0`,
		`"puzzles":{"solved":10,"run":5,"best_run":5,"level":3},"puzzle_variants":[`+
			`{"variant":"mastermind","run":0,"best_run":5,"level":2},{"variant":"mild","run":5,"best_run":5,"level":3}]`)
	wantText(t, alice.Output("stats"), "10 solved", "best run 5", "Master Mild level 3")
}

func TestHintsInJSONLeadToTheAnswerOfAKeptPuzzle(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	for _, variant := range game.Variants() {
		command, rules := "puzzle --json --level 4 "+string(variant), game.Default(variant)
		first := alice.Run(command, strings.Repeat("/hint\n", 30)).Stdout
		wantText(t, first, "there are no more steps", `{"event":"suspended","game":"`)
		left := slices.Repeat([]string{rules.Alphabet()}, rules.Length)
		for line := range strings.Lines(first) {
			var step struct {
				RuledOut []struct {
					Place   int
					Symbols string
				} `json:"ruled_out"`
			}
			must(t, json.Unmarshal([]byte(line), &step))
			for _, out := range step.RuledOut {
				for _, symbol := range out.Symbols {
					left[out.Place-1] = strings.ReplaceAll(left[out.Place-1], string(symbol), "")
				}
			}
		}
		wantText(t, alice.Run(command, strings.Join(left, "")+"\n").Stdout,
			`"level":4,"steps":[{"event":"step"`, `"outcome":"won"`, `"run":0,"best_run":0,"level":1}`)
	}
}

func TestAPuzzlesCluesAreLikeFeedback(t *testing.T) {
	t.Parallel()
	// The one clue of this board is the color that the code is not.
	events := newWorld(t).actor("alice").Run("puzzle --pegs 1 --colors 2 --json", "/board\n").Stdout
	const clues = `"clues":\[{"event":"feedback","guess":"[12]","black":0,"white":0,"guesses_left":1}\]}\n`
	if !regexp.MustCompile(`^{"event":"start",.*` + clues + `{"event":"board","history":\[\],"guesses_left":1,` + clues).MatchString(events) {
		t.Errorf("start and board should both have the clue:\n%s", events)
	}
}

func solvePuzzleInLines(t *testing.T, session *apptest.Session, rules game.Rules) {
	t.Helper()
	var clues []game.Row
	for _, row := range regexp.MustCompile(`Row \d+: (.+)  .*?([-+]?\d+), .*?(\d+)\n`).FindAllStringSubmatch(session.Stdout.Next("Your answer:\n"), -1) {
		guess, err := rules.ParseGuess(row[1])
		must(t, err)
		feedback, err := rules.ParseFeedback(row[2] + "," + row[3])
		must(t, err)
		clues = append(clues, game.Row{Guess: guess, Feedback: feedback})
	}
	answer := onlyFit(t, rules, clues)
	session.Send(string(answer) + "\n")
	session.Stdout.Next("Solved! The code is " + rules.FormatCode(answer))
}

func TestPuzzlesInLineMode(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	for _, variant := range game.Variants() {
		session := alice.Start("puzzle " + string(variant))
		solvePuzzleInLines(t, session, game.Default(variant))
		session.Wait()
	}
	left := alice.Run("puzzle", "12\n/board\n/hint\n")
	wantText(t, left.Stdout, "Puzzle, level 1", "Invalid input")
	wantText(t, left.Stderr, "Row 2: ", "Step 1: ", "Still possible in place 1: ", "Your puzzle is kept")
	back := alice.Run("puzzle", "/quit\n")
	wantText(t, back.Stdout, strings.Split(left.Stdout, "Your answer")[0], "No answer. The code was ")
	wantText(t, back.Stderr, "you left open", "The way to it:", "Step 2: ")

	for command, want := range map[string]string{
		"puzzle --pegs 12":       "too large",
		"puzzle mild --digits 9": "too large",
		"puzzle --guesses 1":     "allow more",
		"puzzle --level 6":       "from 1 to 5",
	} {
		result := alice.Run(command, "")
		if wantText(t, result.Stderr, want); result.Status != 2 || result.Stdout != "" {
			t.Errorf("%s: %+v", command, result)
		}
	}
}

func TestASprintInJSONAndInLines(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	for _, variant := range game.Variants() {
		rules, session := game.Default(variant), alice.Start("sprint --json "+string(variant))
		_, clues := readPuzzle(t, session)
		session.Send("/hint\n" + string(onlyFit(t, rules, clues)) + "\n")
		wantText(t, session.Stdout.Line()+session.Stdout.Line()+session.Stdout.Line(), "no hints", `"outcome":"won"`)
		_, clues = readPuzzle(t, session)
		session.Send(string(clues[0].Guess) + "\n/quit\n")
		wantText(t, session.Wait().Stdout, `"outcome":"lost"`, `"seconds_left":280,`,
			`{"event":"summary","solved":1,"missed":1,"best":1,"rank":1,"solutions":[{"level":1,`)
		wantText(t, alice.Output("top --sprint --bots --json "+string(variant)), `{"rank":1,"name":"alice","solved":1,"provisional":false}`)

		session = alice.Start("sprint " + string(variant))
		solvePuzzleInLines(t, session, rules)
		session.Send("/quit\n")
		wantText(t, session.Wait().Stdout, "The sprint is over: 1 solved, 0 missed. That is your best yet")
		wantText(t, alice.Output("top --sprint "+string(variant)), "sprints: 1 player", "alice (you)")
	}
	wantText(t, alice.Run("top --sprint --pegs 5", "").Stderr, "takes no rule options")
}
