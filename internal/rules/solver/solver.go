// Package solver counts the codes that fit a game's rows, chooses the next
// guess, and grades the guesses of a finished game.
//
// Work is bounded by a count of steps, so the same question always gets the
// same answer. Anything heavy goes through a [Pool]. The methods and formulas
// are explained in docs/reference/solver.md.
package solver

import "codebreaker/game"

// Count is a number of codes.
type Count struct {
	Codes int64
	Exact bool // false for an estimate
}

// FewCodes is the most codes that are named one by one.
const FewCodes = 12

// List is the codes that fit some rows.
type List struct {
	Remaining Count
	Codes     []game.Code // ascending; nil if there are more than FewCodes, or the count is an estimate
}

// Hint is the solver's choice in a position.
type Hint struct {
	Guess     game.Code
	Remaining Count // codes that fit the rows so far

	Expected float64 // the mean of the codes that will fit after the guess
	Worst    int64   // the most that can; 0 if there are too many to try them all
	Probe    bool    // the guess is ruled out, so it cannot win
}

// Step is one reviewed guess.
type Step struct {
	game.Row
	Before, After Count
	Codes         []game.Code // those that After counts, as in a [List]
	Best          game.Code   // the hint in that position

	// The mean of After over every secret still possible, for the guess and
	// for Best. Best looks further ahead, so it may leave more.
	Expected, BestExpected float64

	Accuracy float64 // from 0, a guess that tells nothing, to 1, as good as Best
	Luck     float64 // from -1 to 1; 0 is as expected
	Exact    bool    // false if any figure of the step is an estimate
}

// RuledOutBy finds the first row, counted from 0, which shows that guess cannot
// be the secret. All codes must be valid under the rules.
func RuledOutBy(rules game.Rules, rows []game.Row, guess game.Code) (row int, ruledOut bool) {
	for i, earlier := range rows {
		if rules.Score(guess, earlier.Guess) != earlier.Feedback {
			return i, true
		}
	}
	return 0, false
}
