package puzzle

import (
	"slices"

	"codebreaker/game"
)

// clue is a row as the reasoner sees it.
type clue struct {
	guess   marks
	placed  int     // pegs of the guess that are right where they stand
	symbols marks   // those that are in some code that fits
	fit     []marks // the codes that fit this row alone
}

// reasoner solves a puzzle as a person would, by crossing marks out.
type reasoner struct {
	*grid
	clues []clue
	// The codes that fit each row, each two rows, and each two whose guesses differ in one place.
	singles, pairs, alike [][]marks
}

// techniques has one entry for each level but the last. Each makes one deduction, and
// returns the marks unchanged if it finds none.
var techniques = [Levels - 1]func(*reasoner, marks) marks{
	(*reasoner).counting, (*reasoner).oneRow, (*reasoner).twoSteps, (*reasoner).twoRows,
}

// grade solves a puzzle, always by the easiest technique that gets further, and returns
// the level of the hardest that it took. If they all fall short, that is the last level.
func (g *grid) grade(rows []game.Row, answer game.Code) (level int) {
	r, solved := &reasoner{grid: g}, g.marksOf(answer)
	for i, row := range rows {
		fit := g.keep(g.all, row)
		c := clue{guess: g.marksOf(row.Guess), fit: g.list(fit)}
		c.placed, _ = g.rules.Matches(row.Feedback)
		c.symbols = g.symbolsOf(g.supported(g.blank, c.fit))
		for j, earlier := range rows[:i] {
			both := g.list(g.keep(fit, earlier))
			r.pairs = append(r.pairs, both)
			if (c.guess &^ r.clues[j].guess).count() == 1 {
				r.alike = append(r.alike, both)
			}
		}
		r.clues, r.singles = append(r.clues, c), append(r.singles, c.fit)
	}
	for m, tried := g.blank, 0; m != solved; {
		if tried == len(techniques) {
			return Levels
		}
		if next := techniques[tried](r, m); next != m {
			m, tried, level = next, 0, max(level, tried+1)
		} else {
			tried++
		}
	}
	return level
}

// counting makes a deduction that takes no more than counting in one row.
func (r *reasoner) counting(m marks) marks {
	if sure := r.settled(m); r.rules.NoRepeats {
		if next := m&^r.symbolsOf(sure) | sure; next != m {
			return next
		}
	}
	for _, c := range r.clues {
		if next := r.countRow(m, c); next != m {
			return next
		}
	}
	return m
}

// countRow returns 0 if the row cannot be.
func (r *reasoner) countRow(m marks, c clue) marks {
	r.work += 20
	sure, open, next := r.settled(m), c.guess&m, m&c.symbols
	switch found := (c.guess & sure).count(); {
	case found > c.placed || open.count() < c.placed:
		return 0
	case found == c.placed: // the right pegs are found, so the rest are wrong
		next &^= c.guess &^ sure
	case open.count() == c.placed: // the wrong pegs are found, so the rest are right
		next &^= r.placesOf(open) &^ open
	}
	if next == m && sure.count() >= r.rules.Length-1 { // try each symbol in the last place
		return r.supported(m, c.fit)
	}
	return next
}

// narrow keeps the marks that a set of codes supports, for the first set that crosses any out.
func (r *reasoner) narrow(m marks, sets [][]marks) marks {
	for _, codes := range sets {
		if next := r.supported(m, codes); next != m {
			return next
		}
	}
	return m
}

// oneRow crosses out all that one row forbids, given the marks.
func (r *reasoner) oneRow(m marks) marks { return r.narrow(m, r.singles) }

// twoSteps compares two guesses that differ in one place. Or else it supposes a
// symbol in a place, counts in one row, and finds by counting that another breaks.
func (r *reasoner) twoSteps(m marks) marks {
	if next := r.narrow(m, r.alike); next != m {
		return next
	}
	for mark := range (m &^ r.settled(m)).each {
		supposed := m&^r.placesOf(mark) | mark
		if slices.ContainsFunc(r.clues, func(first clue) bool {
			next := r.countRow(supposed, first)
			return next != supposed && slices.ContainsFunc(r.clues, func(c clue) bool {
				return r.countRow(next, c) == 0
			})
		}) {
			return m &^ mark
		}
	}
	return m
}

// twoRows crosses out all that two rows forbid between them.
func (r *reasoner) twoRows(m marks) marks { return r.narrow(m, r.pairs) }
