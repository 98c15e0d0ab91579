package skill

import (
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

func BenchmarkAdjusted(b *testing.B) {
	for _, rules := range boards(game.Rules{Length: 4}, game.Rules{Length: 5, Symbols: 8}) {
		results := playSome(rules, anyFit, 500)
		for label, work := range map[string]func(rows []game.Row){
			"game":      func(rows []game.Row) { Adjusted(rules, rows) },
			"first-row": func(rows []game.Row) { NewTracker(rules).After(rows[0]) },
		} {
			b.Run(name(rules)+"/"+label, func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					work(results[i%len(results)].rows)
				}
			})
		}
	}
}

// BenchmarkSlope times the fit of s, and reports the deviation of a game with
// it, with the best s that there is, and with no adjustment.
func BenchmarkSlope(b *testing.B) {
	for _, rules := range append(boards(game.Rules{Length: 4}), otherBoards()...) {
		b.Run(name(rules), func(b *testing.B) {
			all, _ := solver.AllCodes(rules)
			var fitted int
			for b.Loop() {
				fitted = fitSlope(rules, all)
			}
			results := playSome(rules, anyFit, 1000)
			with := func(slope int) float64 {
				_, deviation := spread(results, func(r result) float64 {
					t := Tracker{rules: rules, fit: all, slope: slope}
					for _, row := range r.rows {
						t = t.After(row)
					}
					return t.Adjusted().Guesses()
				})
				return deviation
			}
			least := with(fitted)
			for percent := 70; percent <= 130; percent += 10 {
				least = min(least, with(fitted*percent/100))
			}
			_, noise := spread(results, plain)
			b.ReportMetric(float64(fitted)/100, "s")
			b.ReportMetric(noise, "plain")
			b.ReportMetric(with(fitted), "adjusted")
			b.ReportMetric(least, "best-s")
		})
	}
}
