package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

func mustReview(t *testing.T, rules game.Rules, rows []game.Row) []Step {
	t.Helper()
	steps, err := unpacedPool().Review(t.Context(), rules, rows)
	if err != nil || len(steps) != len(rows) {
		t.Fatalf("%s %v: %d steps, %v", name(rules), rows, len(steps), err)
	}
	checkRanges(t, steps)
	return steps
}

func checkRanges(t *testing.T, steps []Step) {
	t.Helper()
	for i, s := range steps {
		inRange := s.Accuracy >= 0 && s.Accuracy <= 1 && s.Luck >= -1 && s.Luck <= 1 && s.After.Codes >= 1 &&
			s.Expected >= 1 && s.Expected <= float64(s.Before.Codes)
		if !inRange || i > 0 && s.Before != steps[i-1].After || s.Exact && (!s.Before.Exact || !s.After.Exact) {
			t.Fatalf("step %d is out of range: %+v", i+1, s)
		}
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.005 }

func TestAReviewTellsAccuracyFromLuck(t *testing.T) {
	rules := game.Default(game.Mastermind)
	for _, test := range []struct {
		what           string
		secret         game.Code
		guesses        []game.Code
		accuracy, luck float64 // of the last guess
	}{
		// 1111 leaves 625, 500, 150, 20 or 1 codes: 511.98 on average. 1123 leaves 185.27.
		{"a poor opening that goes badly", "2345", []game.Code{"1111"}, 0.478, -0.181},
		{"a poor opening that goes well", "1112", []game.Code{"1111"}, 0.478, 0.961},
		{"a fluke", "1111", []game.Code{"1111"}, 0.478, 1},
		{"the hint in other colors", "1111", []game.Code{"6654"}, 1, 0.563},
		{"a guess made twice", "2345", []game.Code{"1111", "1111"}, 0, 0},
		{"the only code left", "2211", []game.Code{"1122", "2211"}, 1, 0},
		{"missing the only code left", "2211", []game.Code{"1122", "3456"}, 0, 0},
	} {
		steps := mustReview(t, rules, played(rules, test.secret, test.guesses...))
		if last := steps[len(steps)-1]; !near(last.Accuracy, test.accuracy) || !near(last.Luck, test.luck) {
			t.Errorf("%s: %+v, want accuracy %v and luck %v", test.what, last, test.accuracy, test.luck)
		}
	}
}

func TestOnTheLastGuessOnlyAChanceToWinIsAccuracy(t *testing.T) {
	rules := mind(4, 6)
	rules.Limit = 2
	for guess, want := range map[game.Code]float64{"3333": 1, "1345": 0} {
		if last := mustReview(t, rules, played(rules, "3456", "1122", guess))[1]; last.Accuracy != want {
			t.Errorf("%+v, want accuracy %v", last, want)
		}
	}
}

func TestReviewsAgreeWithBruteForceAndWithHints(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(4, 10)), unpacedPool()
	for _, rules := range smallBoards {
		rows := randomRows(rules, random, rules.Random(random), 5)
		fitting := gametest.AllCodes(rules)
		expected := func(guess game.Code) (mean float64) {
			sizes := map[game.Feedback]float64{}
			for _, secret := range fitting {
				sizes[rules.Score(secret, guess)]++
			}
			for _, size := range sizes {
				mean += size * size / float64(len(fitting))
			}
			return mean
		}
		for i, step := range mustReview(t, rules, rows) {
			hint, _ := pool.Hint(t.Context(), rules, rows[:i])
			after := bruteForce(rules, fitting, rows[i:i+1])
			if step.Row != rows[i] || step.Best != hint.Guess || step.Before != hint.Remaining || step.After.Codes != int64(len(after)) ||
				!step.Exact || !near(step.Expected, expected(step.Guess)) || !near(step.BestExpected, expected(step.Best)) {
				t.Fatalf("%s %v: step %d is %+v; the hint is %+v and %d codes are left", name(rules), rows, i+1, step, hint, len(after))
			}
			fitting = after
		}
	}
}

func TestTheSolverCracksEveryKindOfBoardWithFullAccuracy(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(4, 11)), unpacedPool()
	for _, rules := range slices.Concat(smallBoards, []game.Rules{mind(5, 8), mind(6, 7), mind(10, 10), mind(12, 15), noRepeats(12, 12), mild(5), mild(12)}) {
		t.Run(name(rules), func(t *testing.T) {
			if newCodeSpace(rules).Codes() > mostListed {
				slowAndSerial(t)
			}
			secret := rules.Random(random)
			steps, err := pool.Crack(t.Context(), rules, secret)
			if err != nil || steps[len(steps)-1].Guess != secret || len(steps) > 20 {
				t.Fatalf("%s: %+v, %v", secret, steps, err)
			}
			checkRanges(t, steps)
			for i, step := range steps {
				_, invalid := rules.ParseGuess(string(step.Guess))
				if invalid != nil || step.Accuracy != 1 || step.Guess != step.Best || step.Feedback != rules.Score(secret, step.Guess) ||
					step.Exact && step.Before.Codes > mostListed {
					t.Errorf("step %d: %+v", i+1, step)
				}
			}
		})
	}
}

func TestCrackingStopsAtTheLimit(t *testing.T) {
	rules := mind(4, 6)
	rules.Limit = 2
	if steps, err := unpacedPool().Crack(t.Context(), rules, "6565"); err != nil || len(steps) != 2 || steps[1].Guess == "6565" {
		t.Errorf("%+v, %v", steps, err)
	}
}

func TestTheLongestGameOnTheLargestBoardIsReviewed(t *testing.T) {
	slowAndSerial(t)
	rules, random := mind(12, 15), rand.New(rand.NewPCG(4, 12))
	secret := rules.Random(random)
	steps := mustReview(t, rules, randomRows(rules, random, secret, game.MaxLimit))
	if first, last := steps[0], steps[len(steps)-1]; first.Exact || first.After.Exact || !last.Exact || last.Best != secret {
		t.Errorf("the review begins %+v and ends %+v", first, last)
	}
}
