package skill

import (
	"math"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// SolverMean is the solver's mean number of guesses if it has no limit. It is exact where
// the solver has a book, and otherwise estimated.
func SolverMean(rules game.Rules) Thousandths {
	rules.Limit = game.MaxLimit
	mean, known := solver.KnownMean(rules)
	if !known {
		mean = rules.EstimatedMean()
	}
	return Thousandths(math.Round(1000 * mean))
}
