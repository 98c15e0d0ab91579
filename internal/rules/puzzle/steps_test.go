package puzzle

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

var (
	rowsNamed = regexp.MustCompile(`[Rr]ows? (\d+)(?: and (\d+))?`)
	sentences = regexp.MustCompile(`^([A-Z][^.;]+\.)( [A-Z][^.;]+\.)?$`)
	badWords  = regexp.MustCompile(`%!|  | ,|\.\.|by 0|no one |none more|places \d+ is|secret|goal`)
)

// checkSteps tries every code: none that fits a step's rows and the marks so far has what the step rules out.
func checkSteps(t *testing.T, p Puzzle, codes []game.Code) {
	t.Helper()
	marks, left := blankPencil(p.Rules), slices.Clone(codes)
	for i, step := range p.Steps {
		fail := func(format string, args ...any) {
			t.Helper()
			t.Fatalf("%s, clues %v, step %d, %+v: %s", name(p.Rules), p.Clues, i+1, step, fmt.Sprintf(format, args...))
		}
		fit := left
		for _, row := range step.Rows {
			fit = fitting(p.Rules, fit, p.Clues[row-1])
		}
		for _, out := range step.RuledOut {
			for _, symbol := range []byte(out.Symbols) {
				if at := slices.IndexFunc(fit, func(c game.Code) bool { return c[out.Place-1] == symbol }); at >= 0 {
					fail("%s is still possible", fit[at])
				}
				if strings.IndexByte(marks[out.Place-1], symbol) < 0 {
					fail("%c was crossed out before", symbol)
				}
			}
			marks.keep(out.Place-1, func(s rune) bool { return !strings.ContainsRune(out.Symbols, s) })
		}
		left = slices.DeleteFunc(left, func(c game.Code) bool { return !marks.allows(c) })

		var named []int
		for _, match := range rowsNamed.FindAllStringSubmatch(step.Reason, -1) {
			for _, text := range match[1:] {
				if row, err := strconv.Atoi(text); err == nil {
					named = append(named, row)
				}
			}
		}
		slices.Sort(named)
		switch {
		case len(step.RuledOut) == 0:
			fail("it rules nothing out")
		case !slices.Equal(slices.Compact(named), step.Rows):
			fail("it names other rows than it cites")
		case len(step.Rows) > []int{1, 1, 2, 2, 3}[p.Level-1]:
			fail("too many rows for level %d", p.Level)
		case !sentences.MatchString(step.Reason) || len(step.Reason) > 240:
			fail("it is not a sentence or two, of at most 240 characters")
		case badWords.MatchString(step.Reason):
			fail("it says %q", badWords.FindString(step.Reason))
		}
	}
	if got := strings.Join(marks, ""); got != string(p.Answer) {
		t.Fatalf("%+v: the steps end at %v", p, marks)
	}
}

func TestEveryStepFollowsAndTheyEndAtTheAnswer(t *testing.T) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		codes := gametest.AllCodes(rules)
		for level := 1; level <= Levels; level++ {
			for seed := range 20 {
				checkSteps(t, generate(t, rules, level, seed), codes)
			}
		}
	}
}

// Each size gets one level, in turn, since a level that is out of its reach takes a long search.
func TestStepsFollowUnderAllRules(t *testing.T) {
	for i, rules := range acceptedBoards() {
		rules.Limit = 20
		level := 1 + i%min(rules.Length, Levels)
		checkSteps(t, generate(t, rules, level, i), gametest.AllCodes(rules))
	}
}

func TestStepsInWords(t *testing.T) {
	for _, c := range []struct {
		variant game.Variant
		level   int
		codes   []string // the answer, then the guesses
		want    []string
	}{
		{game.Mastermind, 1, []string{"2424", "6153", "2444", "5646"}, []string{
			"Row 1 has no pins at all. So the code has no 1, 3, 5 or 6.",
			"Row 3 has no black pins. So place 3 is not 4, which leaves only 2.",
			"Row 2 has three black pins, and its 4 in place 3 is ruled out. So the code is 2 4 2 4.",
		}},
		{game.Mild, 1, []string{"6826", "6966", "7961", "6925"}, []string{
			"Row 2 has no right digits (HD 4). So place 1 is not 7, place 2 is not 9, place 3 is not 6 and place 4 is not 1.",
			"Row 1 has two right digits (HD 2), and its digits in places 2 and 3 are ruled out. " +
				"So place 1 is 6 and place 4 is 6.",
			"Row 3 has two right digits (HD 2), and its digits in places 2 and 4 are ruled out. So place 3 is 2.",
			"The code adds up to 22 (row 1 makes 27, with SVD -5), and places 1, 3 and 4 make 6+2+6 = 14. So place 2 is 8.",
		}},
	} {
		p, _ := Restore(game.Default(c.variant), c.level, c.codes[1:], game.Code(c.codes[0]))
		var got []string
		for _, step := range p.Steps {
			got = append(got, step.Reason)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got\n%s", strings.Join(got, "\n"))
		}
	}
}

func TestAStepNamesTheDigitThatMustChange(t *testing.T) {
	p, _ := Restore(game.Default(game.Mild), 2, []string{"7100", "4090", "9170"}, "4075")
	if got := p.Steps[1].Reason; !strings.Contains(got, "into 9090, with only place 4 wrong") {
		t.Errorf("the 9 in place 3 could go down by 2, but the step says %q", got)
	}
}

func guessesOf(p Puzzle) (guesses []string) {
	for _, clue := range p.Clues {
		guesses = append(guesses, string(clue.Guess))
	}
	return guesses
}

func TestRestoreGivesTheSamePuzzleOrNone(t *testing.T) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		for level := 1; level <= Levels; level++ {
			p := generate(t, rules, level, 1)
			guesses := guessesOf(p)
			if again, ok := Restore(rules, level, guesses, p.Answer); !ok || !reflect.DeepEqual(again, p) {
				t.Errorf("%+v came back as %+v", p, again)
			}
			for _, bad := range [][]string{nil, guesses[1:], append([]string{"12x4"}, guesses...)} {
				if _, ok := Restore(rules, level, bad, p.Answer); ok {
					t.Errorf("%v passed for the clues of %s", bad, p.Answer)
				}
			}
		}
	}
}
