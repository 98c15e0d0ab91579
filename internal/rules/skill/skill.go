// Package skill takes the luck out of a game's number of guesses. The method is
// in docs/reference/skill.md.
//
// Results are stored, so they are worked out in integers, which every processor
// treats alike. Rules must be valid, and rows those of one game under them.
package skill

import (
	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// Thousandths is a number of guesses, times 1,000.
type Thousandths int

// Guesses is the number as people read it.
func (t Thousandths) Guesses() float64 { return float64(t) / 1000 }

// Measurable reports whether luck is taken out under these rules. In a code space of
// over 32,768 codes it is not, and a game's adjusted guesses are its score.
func Measurable(rules game.Rules) bool {
	_, ok := solver.AllCodes(rules)
	return ok
}

// Adjusted is the score of a finished game plus the luck of its rows. The score
// is the guesses of a win, and otherwise the limit plus one.
func Adjusted(rules game.Rules, rows []game.Row) Thousandths {
	t := NewTracker(rules)
	for _, row := range rows {
		t = t.After(row)
	}
	return t.Adjusted()
}

// Tracker spreads the work of [Adjusted] over a game's guesses. Like a game it
// is a value: After returns a new one and leaves the old one as it was.
type Tracker struct {
	rules game.Rules
	fit   solver.CodeSet // empty if the code space is too large
	slope int            // in hundredths
	luck  billionths     // of all the rows
	rows  int
	won   bool
}

// NewTracker returns the tracker of a game with no rows.
func NewTracker(rules game.Rules) Tracker {
	t := Tracker{rules: rules}
	if all, ok := solver.AllCodes(rules); ok {
		t.fit, t.slope = all, slopeOf(rules, all)
	}
	return t
}

// After returns the tracker with one more row.
func (t Tracker) After(row game.Row) Tracker {
	t.rows++
	t.won = row.Feedback == t.rules.Score(row.Guess, row.Guess)
	if t.fit.Len() > 0 {
		var s split
		s, t.fit = splitBy(t.fit, row, t.won)
		t.luck += s.luck(t.slope)
	}
	return t
}

// Adjusted is the result if the game ends here. Unless the latest row won, the
// game counts as lost or quit.
func (t Tracker) Adjusted() Thousandths {
	score := t.rules.LossScore()
	if t.won {
		score = t.rows
	}
	return (billionths(score)*oneGuess + t.luck).rounded()
}
