package dispatch_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// After these rows the secret 1116 is best sought with a code that is ruled out.
const beforeAProbe = "1111\n2345\n"

func TestTheCoachGivesReasonsButNeverScoldsAHint(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	var hint struct {
		Guess string
		Probe bool
		Codes []string
	}
	must(t, json.Unmarshal([]byte(alice.Output("solve mastermind 1111=3,0 2345=0,0 --json")), &hint))
	if !hint.Probe || !slices.Equal(hint.Codes, []string{"1116", "1161", "1611", "6111"}) {
		t.Fatalf("the position does not call for a probe: %+v", hint)
	}
	play := func(options, input string) (stdout, stderr string) {
		result := alice.Run("mastermind --secret 1116 "+options, beforeAProbe+input+hint.Guess+"\n")
		return result.Stdout, result.Stderr
	}
	_, unasked := play("", "")
	wantText(t, unasked, "row 1 would have had 0 black, not 3")
	_, asked := play("", "/codes\n/hint\n")
	wantText(t, asked, "Still possible: 1116, 1161, 1611, 6111.", "It is a probe: it cannot win, but leaves at most")
	if scoldings := strings.Count(asked, "Coach:"); scoldings != 1 || strings.Count(unasked, "Coach:") != 2 {
		t.Errorf("the coach should speak of the probe only if it was no hint:\n%s\n%s", unasked, asked)
	}

	events, _ := play("--json --practice", "/codes\n/hint\n")
	wantText(t, events, `{"event":"codes","remaining":4,"exact":true,"codes":["1116","1161","1611","6111"]}`,
		`"probe":true`, `"hinted":true`)
	if strings.Count(events, `"reason"`) != 1 {
		t.Errorf("only 2345 deserves a reason:\n%s", events)
	}
	wantText(t, alice.Run("mastermind --secret 1116", "/codes\n").Stderr,
		"1296 codes. They are listed once there are 12 or fewer.")
	wantNoText(t, alice.Output("solve mastermind 1111=3,0 --json"), "codes")
}

func TestBoardReadsTheRowsAgainOnStderr(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.actor("alice")
	mild := alice.Run("mild --secret 1234", "/board\n1000\n9934\n/board\n")
	wantText(t, mild.Stderr, "No guess has been made yet.",
		"Row 1: 1000: SVD=9, HD=3; its sum is 1.\nRow 2: 9934: SVD=-15, HD=2; its sum is 25.\nThe code's sum is 10.\nYou have 8 guesses left.")
	wantNoText(t, mild.Stdout, "Row", "Invalid")

	room := parse(t, alice.Output("challenge --secret 1122 --json"))[0].Room
	wantText(t, w.actor("bob").Run("join "+room, "1234\n/board\n").Stderr, "Row 1: 1 2 3 4: bp=1, wp=1.\n")
	daily := alice.Run("daily mild", "0000\n/board\n").Stderr
	if !strings.Contains(daily, "You won") { // one day in 10,000
		wantText(t, daily, "Row 1: 0000: SVD=", "The code's sum is")
	}
	wantText(t, alice.Run("mastermind --secret 1122 --json", "1234\n/board\n").Stdout,
		`{"event":"board","history":[{"event":"feedback","guess":"1234","black":1,"white":1,"guesses_left":9}],"guesses_left":9}`)
}

func TestAReviewHasParAndPlaysOnFromAnyRow(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.actor("alice")
	guesses := []string{"1111", "1234", "2345", "3456"}
	alice.Run("mastermind --secret 3456", strings.Join(guesses, "\n")+"\n")
	var reviewed struct {
		Game string
		Par  int
	}
	must(t, json.NewDecoder(strings.NewReader(alice.Output("review --json"))).Decode(&reviewed))
	if want := strings.Count(alice.Output("solve mastermind --secret 3456 --json"), "\n"); reviewed.Par != want {
		t.Errorf("par is %d, and the solver takes %d", reviewed.Par, want)
	}
	text := alice.Run("review", "")
	wantText(t, text.Stderr, fmt.Sprint("Par is ", reviewed.Par), "resume "+reviewed.Game+" --from 1")
	wantNoText(t, text.Stdout, "Par")

	for row := 1; row <= len(guesses); row++ {
		events := alice.Run(fmt.Sprintf("resume %s --from %d --json", reviewed.Game, row), "/hint\n3456\n").Stdout
		wantText(t, events, `"ranked":false`, `"event":"hint"`, fmt.Sprintf(`"outcome":"won","guesses":%d`, row))
	}
	alice.Run("resume "+reviewed.Game+" --from 3", "")
	wantText(t, alice.Run("resume", "3456\n").Stdout, "Guess 3 of 10:", "You won in 3 guesses!")
	wantText(t, alice.Run("top", "").Stderr+alice.Run("top --bots", "").Stderr, "guesses: nobody is on",
		"(bots): nobody is on")
	wantText(t, alice.Run("resume "+reviewed.Game+" --from 5", "").Stderr, "no row 5: its last is row 4")
	wantText(t, alice.Run("resume "+reviewed.Game, "").Stderr, "add --from ROW")
	wantText(t, w.actor("bob").Run("resume "+reviewed.Game+" --from 1", "").Stderr, "you have no game")
}

func TestResumeOpensTheGameThatIsNamed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.actor("alice")
	var first struct{ Game string }
	must(t, json.NewDecoder(strings.NewReader(alice.Run("mastermind --secret 3456 --json",
		"1111\n").Stdout)).Decode(&first))
	alice.Run("mild --secret 1234 --json", "1111\n")
	wantText(t, w.actor("bob").Run("resume --json "+first.Game, "").Stderr, "you have no game")
	wantText(t, alice.Run("resume "+first.Game, "").Stderr, "only with --json")
	wantText(t, alice.Run("resume --json "+first.Game, "3456\n").Stdout, `"outcome":"won","guesses":2`)
}

func TestTooSmallALimitIsWarnedOfOnStderr(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	for command, advice := range map[string]string{
		"mastermind --pegs 12 --colors 15": "--guesses 26.", "mild --digits 8": "--guesses 22.", "mastermind --guesses 3": "--guesses 9.",
		"race mild --digits 8": "--guesses 22.", "challenge mild --digits 8": "--guesses 22.",
		"assignment mild --digits 8": "--guesses 22.", "duel mild --digits 8": "--guesses 22.",
		"mastermind": "", "mild": "", "race": "", "mild --digits 8 --guesses 22": "", "top mild --digits 8": "", "solve mild --digits 5": "",
	} {
		result := alice.Run(command, "")
		if strings.Contains(result.Stderr, "too small") != (advice != "") || !strings.Contains(result.Stderr, advice) ||
			strings.Contains(result.Stdout, "too small") {
			t.Errorf("%s should advise %q: %+v", command, advice, result)
		}
	}
}
