package solver

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
	"codebreaker/internal/tools/problem"
)

func TestHintsAreValidRepeatableAndTellSomething(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(4, 7)), unpacedPool()
	for _, rules := range smallBoards {
		all := gametest.AllCodes(rules)
		for n := range 6 {
			rows := randomRows(rules, random, rules.Random(random), n)
			fitting := bruteForce(rules, all, rows)
			hint, err := pool.Hint(t.Context(), rules, rows)
			if err != nil || hint.Remaining != (Count{Codes: int64(len(fitting)), Exact: true}) {
				t.Fatalf("%s %v: %+v, %v; want %d codes", name(rules), rows, hint, err, len(fitting))
			}
			splits := slices.ContainsFunc(fitting, func(c game.Code) bool {
				return rules.Score(c, hint.Guess) != rules.Score(fitting[0], hint.Guess)
			})
			if !slices.Contains(all, hint.Guess) || !splits && hint.Guess != fitting[0] {
				t.Fatalf("%s %v: %s is invalid or tells nothing", name(rules), rows, hint.Guess)
			}
			if again, _ := pool.Hint(t.Context(), rules, rows); again != hint {
				t.Fatalf("%s %v: first %+v, then %+v", name(rules), rows, hint, again)
			}
		}
	}
}

func TestTheLastGuessIsOneThatCanWin(t *testing.T) {
	rules := game.Default(game.Mastermind)
	rows := typedRows(t, rules, "1234=1,2")
	for limit, wantOut := range map[int]bool{2: false, 10: true} {
		rules.Limit = limit
		hint, err := unpacedPool().Hint(t.Context(), rules, rows)
		if _, out := RuledOutBy(rules, rows, hint.Guess); err != nil || out != wantOut {
			t.Errorf("with a limit of %d: %s, ruled out %v, %v", limit, hint.Guess, out, err)
		}
	}
}

func TestContradictionsNameTheirRows(t *testing.T) {
	pool := unpacedPool()
	for _, test := range []struct {
		rules      game.Rules
		rows, want string
	}{
		{mind(4, 6), "1122=3,1", "row 1 is impossible: no code answers 1122 with 3 black and 1 white"},
		{mind(4, 6), "1234=1,0 1111=0,1", "row 2 is impossible"},
		{mind(4, 6), "1234=5,0", "row 1 is impossible"},
		{mind(4, 6), "1234=-1,2", "row 1 is impossible"},
		{mind(4, 6), "1234=" + strconv.Itoa(math.MaxInt) + "," + strconv.Itoa(math.MaxInt), "row 1 is impossible"},
		{mind(4, 6), "1111=0,0 3344=1,0 1122=3,0", "rows 1 and 3 contradict each other: no code fits them together"},
		{mind(4, 6), "1111=2,0 5566=0,0 2222=2,0 3333=1,0", "rows 1, 3 and 4 contradict"},
		{mind(4, 2), "1122=0,0", "row 1 is impossible"},
		{noRepeats(12, 15), "123456789abc=0,8", "row 1 is impossible"},
		{mind(12, 15), "123456789abc=11,1", "row 1 is impossible"},
		{mind(12, 15), "123456789abc=1,5 fedcba987654=1,4 123456789abc=2,4", "rows 1 and 3 contradict"},
		// The first peg must be a 1, and yet the secret has none.
		{mind(12, 15), "123456789abc=3,3 d23456789abc=2,5", "rows 1 and 2 contradict"},
		{mind(12, 15), "111111111111=5,0 456789abcdef=0,1 222222222222=5,0 333333333333=3,0", "rows 1, 3 and 4 contradict"},
		{mild(4), "0000=-1,1", "row 1 is impossible: no code answers 0000 with SVD=-1, HD=1"},
		{mild(4), "1234=0,1", "row 1 is impossible"},
		{mild(4), "1234=" + strconv.Itoa(math.MaxInt) + ",4", "row 1 is impossible"},
		{mild(4), "1234=0," + strconv.Itoa(math.MinInt), "row 1 is impossible"},
		{mild(12), "000000000000=50,10 444444444444=2,9 111111111111=39,11", "rows 2 and 3 contradict"},
	} {
		rows := typedRows(t, test.rules, test.rows)
		_, err := pool.List(t.Context(), test.rules, rows)
		if problem.CodeOf(err) != problem.Contradiction || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%s %s: %v, want %q", name(test.rules), test.rows, err, test.want)
		}
	}
}

// blamed returns the rows that a contradiction names.
func blamed(t *testing.T, err error, rows []game.Row) (named []game.Row) {
	t.Helper()
	if problem.CodeOf(err) != problem.Contradiction {
		t.Fatalf("%v: %v, want a contradiction", rows, err)
	}
	subject, _, _ := strings.Cut(err.Error(), ":")
	for _, number := range regexp.MustCompile(`\d+`).FindAllString(subject, -1) {
		n, _ := strconv.Atoi(number)
		named = append(named, rows[n-1])
	}
	return named
}

func TestEveryRowNamedIsNeededForTheContradiction(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(4, 8)), unpacedPool()
	for _, rules := range smallBoards {
		all := gametest.AllCodes(rules)
		for range 6 {
			rows := randomRows(rules, random, rules.Random(random), 4)
			for len(bruteForce(rules, all, rows)) > 0 {
				rows = append(rows, randomRows(rules, random, rules.Random(random), 1)...)
			}
			_, err := pool.Hint(t.Context(), rules, rows)
			named := blamed(t, err, rows)
			if len(bruteForce(rules, all, named)) > 0 {
				t.Fatalf("%s %v: %v, but a code fits those", name(rules), rows, err)
			}
			for i := range named {
				if len(bruteForce(rules, all, slices.Delete(slices.Clone(named), i, i+1))) == 0 {
					t.Fatalf("%s %v: %v, but %v is not needed", name(rules), rows, err, named[i])
				}
			}
		}
	}
}

func TestATypoInALongGameOnALargeBoardIsNamed(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(4, 9)), unpacedPool()
	for _, rules := range []game.Rules{mind(10, 10), mind(12, 15), noRepeats(12, 15), mild(12)} {
		secret := rules.Random(random)
		rows := randomRows(rules, random, secret, 60)
		typo := &rows[30]
		if rules.Variant == game.Mild {
			typo.Feedback.HD--
		} else {
			typo.Feedback.Black++
			typo.Feedback.White--
		}
		_, err := pool.Hint(t.Context(), rules, rows)
		if !slices.Contains(blamed(t, err, rows), *typo) {
			t.Errorf("%s: %v, but the typo is in row 31", name(rules), err)
		}
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	rules, pool := mind(4, 6), unpacedPool()
	for _, test := range []struct {
		rules game.Rules
		rows  []game.Row
		want  problem.Code
	}{
		{game.Rules{}, nil, problem.Usage},
		{noRepeats(5, 4), nil, problem.Usage},
		{rules, slices.Repeat(typedRows(t, rules, "1122=1,0"), game.MaxLimit+1), problem.Usage},
		{rules, typedRows(t, rules, "112=1,0"), problem.Invalid},
		{rules, typedRows(t, rules, "1127=1,0"), problem.Invalid},
		{noRepeats(4, 6), typedRows(t, rules, "1122=1,0"), problem.Invalid},
		{mild(4), typedRows(t, rules, "1122=1,0"), problem.Contradiction}, // the other game's feedback
	} {
		if _, err := pool.Review(t.Context(), test.rules, test.rows); problem.CodeOf(err) != test.want {
			t.Errorf("%+v %v: %v, want %s", test.rules, test.rows, err, test.want)
		}
	}
	if _, err := pool.Crack(t.Context(), rules, "77"); problem.CodeOf(err) != problem.Invalid {
		t.Errorf("cracking an invalid secret: %v", err)
	}
}
