package computer

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/solver"
)

// beginner holds only the last two rows in mind, takes 30 s for a guess, and
// makes one guess in five without checking it at all.
func beginner(rules game.Rules, secret game.Code, random *rand.Rand) (moves []Move) {
	for len(moves) < rules.Limit && (len(moves) == 0 || moves[len(moves)-1].Guess != secret) {
		rows := rowsOf(moves)
		fit, _ := solver.AllCodes(rules)
		if random.IntN(5) > 0 {
			for _, row := range rows[max(0, len(rows)-2):] {
				fit = fit.Keep(row)
			}
		}
		guess := fit.At(random.IntN(fit.Len()))
		if row := (game.Row{Guess: guess, Feedback: rules.Score(secret, guess)}); !slices.Contains(rows, row) {
			moves = append(moves, Move{Row: row, After: time.Duration(len(moves)+1) * 30 * time.Second})
		}
	}
	return moves
}

// form holds means over games. A game that is not won scores the limit plus one.
type form struct{ score, won, seconds, pace, beaten, beats, beginnerScore float64 }

// measure plays a level against the beginner. As in a race, the lower score
// wins and then the lower time, and two who both fail are level.
func measure(tb testing.TB, rules game.Rules, level string, games int) (f form) {
	hints, random, share := solver.NewPool(), rand.New(rand.NewPCG(11, 12)), 1/float64(games)
	for seed := range uint64(games) {
		secret := rules.Random(random)
		result := func(moves []Move) (score int, took time.Duration) {
			if last := moves[len(moves)-1]; last.Guess == secret {
				return len(moves), last.After
			}
			return rules.Limit + 1, 0
		}
		moves := play(tb, hints, rules, level, seed, secret)
		score, took := result(moves)
		theirs, theyTook := result(beginner(rules, secret, random))
		seconds := moves[len(moves)-1].After.Seconds()
		f.score += share * float64(score)
		f.beginnerScore += share * float64(theirs)
		f.seconds += share * seconds
		f.pace += share * seconds / float64(len(moves))
		if score <= rules.Limit {
			f.won += share
		}
		if theirs < score || theirs == score && theyTook < took {
			f.beaten += share
		} else if score <= rules.Limit {
			f.beats += share
		}
	}
	return f
}

func TestLevelsAreApartAndABeginnerCanBeatEasy(t *testing.T) {
	for _, v := range game.Variants() {
		var weaker form
		for _, level := range kinds.ComputerLevels() {
			games := 500
			if level == "perfect" {
				games = 60 // hints are slow, and their games vary little
			}
			f := measure(t, game.Default(v), level, games)
			if level == "easy" && f.beaten < f.beats {
				t.Errorf("%s: easy beats a beginner more often than not: %+v", v, f)
			}
			if level != "easy" && (f.score > weaker.score-0.3 || f.pace > 0.9*weaker.pace) {
				t.Errorf("%s: %s is %+v, and the level below %+v", v, level, f, weaker)
			}
			weaker = f
		}
	}
}

func TestLevelsKeepTheirOrderOnALargeBoard(t *testing.T) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		rules.Length, rules.Limit = 6, 30
		if easy, hard := measureAlone(t, rules, "easy", 10), measureAlone(t, rules, "hard", 10); hard > 14 || hard > easy-1 {
			t.Errorf("%s: easy takes %.1f guesses and hard %.1f", v, easy, hard)
		}
	}
}

func measureAlone(tb testing.TB, rules game.Rules, level string, games int) (guesses float64) {
	for seed := range uint64(games) {
		guesses += float64(len(play(tb, solver.NewPool(), rules, level, seed, rules.Random(rand.NewPCG(seed, 99)))))
	}
	return guesses / float64(games)
}

// BenchmarkLevels gives the table of levels. An iteration is a game.
func BenchmarkLevels(b *testing.B) {
	for _, v := range game.Variants() {
		for _, level := range kinds.ComputerLevels() {
			b.Run(string(v)+"/"+level, func(b *testing.B) {
				f := measure(b, game.Default(v), level, b.N)
				for unit, value := range map[string]float64{
					"ns/op": 0, "score": f.score, "%won": 100 * f.won, "s/game": f.seconds, "s/guess": f.pace,
					"beginner-score": f.beginnerScore, "%beginner-wins": 100 * f.beaten, "%beginner-loses": 100 * f.beats,
				} {
					b.ReportMetric(value, unit)
				}
			})
		}
	}
}

// BenchmarkPlay times whole games on the default and the largest boards.
func BenchmarkPlay(b *testing.B) {
	for _, v := range game.Variants() {
		largest := game.Rules{Variant: v, Length: game.MaxLength, Symbols: game.MaxColors, Limit: game.MaxLimit}
		if largest.Validate() != nil {
			largest.Symbols = game.Default(v).Symbols
		}
		for _, rules := range []game.Rules{game.Default(v), largest} {
			for _, level := range kinds.ComputerLevels() {
				b.Run(name(rules)+"/"+level, func(b *testing.B) {
					b.ReportMetric(measureAlone(b, rules, level, b.N), "guesses")
				})
			}
		}
	}
}
