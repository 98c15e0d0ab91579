package advice_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/advice"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/rules/solver"
)

func review(t testing.TB, pool *solver.Pool, rules game.Rules, code game.Code, guesses string) []solver.Step {
	var rows []game.Row
	for guess := range strings.FieldsSeq(guesses) {
		rows = append(rows, game.Row{Guess: game.Code(guess), Feedback: rules.Score(code, game.Code(guess))})
	}
	steps, err := pool.Review(t.Context(), rules, rows)
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func TestEachMistakeIsNamed(t *testing.T) {
	pool, mind, mild := solver.NewPool(), game.Default(game.Mastermind), game.Default(game.Mild)
	short := mind
	short.Limit = 2
	for _, c := range []struct {
		rules     game.Rules
		code      game.Code
		guesses   string
		row       int
		verdict   advice.Verdict
		mistake   lesson.Topic
		reason    string
		costliest int
	}{
		{mind, "1123", "1123", 1, advice.Best, "", "own choice", 0},
		{mind, "1111", "1111", 1, advice.Weak, lesson.SomethingNew, "too little that was new. It won by luck.", 0},
		{mind, "3456", "1112 3456", 1, advice.Good, "", "nearly as much", 1},
		{mind, "3456", "1122 1122 3456", 2, advice.Wasted, lesson.SomethingNew, "repeated row 1", 2},
		{mind, "3456", "1122 2211 3456", 2, advice.Wasted, lesson.SomethingNew, "nothing new", 2},
		{mind, "3456", "1122 1123 3456", 2, advice.Weak, lesson.CheckRows, "broke row 1", 2},
		{mind, "1116", "1111 2345 6111 1116", 3, advice.Weak, lesson.TellApart, "the 4 codes left apart", 1},
		{short, "3456", "1122 1345", 2, advice.Wasted, lesson.CheckRows, "last chance", 2},
		{short, "3456", "1122 3333", 2, advice.Best, "", "last guess", 1},
		{mild, "9999", "0000 9998 9999", 2, advice.Wasted, lesson.CheckRows, "only one code was left", 2},
		{mild, "9999", "0000 9999", 2, advice.Best, "", "only code left", 1},
	} {
		got := advice.On(c.rules, review(t, pool, c.rules, c.code, c.guesses))
		row := got.Rows[c.row-1]
		if row.Verdict != c.verdict || row.Mistake != c.mistake || !strings.Contains(row.Reason, c.reason) ||
			got.Costliest != c.costliest {
			t.Errorf("%s on %s: got %+v", c.guesses, c.code, got)
		}
	}
}

func TestTheSolversOwnGamesNeedNoAdvice(t *testing.T) {
	pool, source := solver.NewPool(), rand.NewPCG(1, 2)
	for _, variant := range game.Variants() {
		for range 5 {
			rules := game.Default(variant)
			steps, err := pool.Crack(t.Context(), rules, rules.Random(source))
			if got := advice.On(rules, steps); err != nil || got.Costliest != 0 {
				t.Errorf("%+v: got %+v, %v", steps, got, err)
			}
		}
	}
}

// BenchmarkVerdicts gives the time of a review with verdicts over that of one without. The games
// are random guesses, so nearly every row needs an explanation.
func BenchmarkVerdicts(b *testing.B) {
	for _, variant := range game.Variants() {
		b.Run(string(variant), func(b *testing.B) {
			rules, source := game.Default(variant), rand.NewPCG(1, 2)
			var without, added time.Duration
			for b.Loop() {
				var guesses string
				for range 6 {
					guesses += " " + string(rules.Random(source))
				}
				pool := solver.NewPool() // a used one would pause to stay within its share of the processor
				start := time.Now()
				steps := review(b, pool, rules, rules.Random(source), guesses)
				reviewed := time.Now()
				advice.On(rules, steps)
				without, added = without+reviewed.Sub(start), added+time.Since(reviewed)
			}
			ratio := float64(without+added) / float64(without)
			if b.ReportMetric(ratio, "with/without"); ratio > 1.2 {
				b.Errorf("verdicts make a review take %.2f times as long, and the target is 1.2", ratio)
			}
		})
	}
}
