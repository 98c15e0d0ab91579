package puzzle

import (
	"math/bits"
	"slices"
)

// Step is one move towards the answer that a person could make.
type Step struct {
	Rows     []int  // the clues that it uses, from 1
	Reason   string // two sentences, which rest on those rows and on the earlier steps
	RuledOut []RuledOut
}

// RuledOut is what a step crosses out in one place.
type RuledOut struct {
	Place   int    // from 1
	Symbols string // in the alphabet's order
}

// mostRows is how many rows a step may use at each level.
var mostRows = [Levels]int{1, 1, 2, 2, 3}

const (
	longestReason = 240 // characters
	mostLinks     = 2   // more would not fit in a sentence
)

// deduction is one kind of argument that fits in a sentence.
type deduction struct {
	rows    int // how many it looks at
	effort  int // to follow it, from 1
	shows   shown
	rowless bool // it follows from the rules of the game alone
	// link says in a few words why it turns the notes into the marks after. Only a deduction
	// that is plain from so little may stand between a supposition and what is impossible.
	link func(e *explainer, n notes, after marks, r *row) string
	// apply returns the marks that are left, or 0 if the notes cannot be right, and
	// a clause that says why. With no clause, the deduction does not apply. Only
	// a supposition makes notes wrong, so one on two rows need not look for that.
	apply func(e *explainer, n notes, a, b *row) (marks, clause)
}

// shown is the kind of thing that a deduction shows, which decides how its outcome is worded.
type shown int

const (
	wrongPegs   shown = iota // that a place does not hold a symbol
	wrongColors              // that no open place holds a symbol
	rightPegs                // what a place holds, or may hold
)

// clause puts a deduction into words: a fact, and what is to be added to it, if anything. If the
// notes cannot be right, they are what the notes lead to, and the fact that this goes against.
// Most deductions are tried and dropped, so it is a function.
type clause func() (first, second string)

// notes are marks, and those of them that stand alone in their place.
type notes struct{ left, sure marks }

// move is a deduction on certain rows.
type move struct {
	*deduction
	a, b  *row
	cited uint64 // a bit for each of the rows
	spare marks  // what it could cross out, but the rest of its proof does not need
}

// proof is a step before it has words: one move, or moves that lead from a
// supposition to something impossible.
type proof struct {
	supposed marks // in one place
	moves    []move
}

// explainer solves a puzzle by deductions alone. The reasoner, which grades it,
// tries codes instead: that is quicker, but gives no reasons.
type explainer struct {
	*grid
	method
	level  int
	rows   []*row
	moves  []move // the easiest first
	single []move // those on one row, which alone may follow a supposition
}

// explain returns the steps from blank notes to the answer. It is not ok if one
// would be too long to follow, or if there would be so many that they bore.
func (g *grid) explain(p Puzzle) (steps []Step, ok bool) {
	e, answer := newExplainer(g, p), g.marksOf(p.Answer)
	mostSteps := len(p.Clues) + 2*g.rules.Length
	if g.rules.NoRepeats { // each place that is found takes one more
		mostSteps += g.rules.Length
	}
	var proofs []proof
	for m := g.blank; m != answer; {
		next, found := e.easiestMove(m)
		if !found && p.Level > 1 {
			next, found = e.bestSupposition(m)
		}
		if !found || len(proofs) > 2*mostSteps {
			return nil, false
		}
		proofs, m = append(proofs, next), e.follow(m, next)
	}
	for i := len(proofs) - 1; i >= 0; i-- { // drop those that the answer does not need
		if without := slices.Delete(slices.Clone(proofs), i, i+1); e.follow(g.blank, without...) == answer {
			proofs = without
		}
	}
	m := g.blank
	for _, proof := range proofs {
		if next := e.follow(m, proof); next != m {
			steps, m = append(steps, e.step(m, proof)), next
		}
	}
	return steps, len(steps) <= mostSteps && !slices.ContainsFunc(steps, tooLong)
}

func tooLong(s Step) bool { return len(s.Reason) > longestReason }

func newExplainer(g *grid, p Puzzle) *explainer {
	e := &explainer{grid: g, method: methods[g.rules.Variant], level: p.Level}
	for i, clue := range p.Clues {
		e.rows = append(e.rows, g.newRow(i+1, clue))
	}
	for _, d := range slices.Concat(placeDeductions, e.deductions) {
		if d.rows == 0 {
			e.moves = append(e.moves, move{deduction: d, a: e.rows[0]})
		}
		for i, a := range e.rows {
			if d.rows == 1 {
				e.moves = append(e.moves, move{deduction: d, a: a, cited: 1 << i})
			}
			for j, b := range e.rows {
				if d.rows == 2 && i != j && mostRows[e.level-1] > 1 {
					e.moves = append(e.moves, move{deduction: d, a: a, b: b, cited: 1<<i | 1<<j})
				}
			}
		}
	}
	slices.SortStableFunc(e.moves, func(x, y move) int { return x.effort - y.effort })
	e.single = slices.DeleteFunc(slices.Clone(e.moves), func(mv move) bool { return mv.b != nil })
	return e
}

func (e *explainer) notes(m marks) notes { return notes{m, e.settled(m)} }

// try makes a move. A place may be left empty.
func (e *explainer) try(n notes, mv move) (marks, clause) {
	e.work += 40
	next, why := mv.apply(e, n, mv.a, mv.b)
	switch {
	case why == nil:
		return n.left, nil
	case next == 0:
		return 0, why
	}
	return next | n.left&mv.spare, why
}

func (e *explainer) impossible(m marks) bool { return e.placesOf(m) != e.blank }

// suppose leaves only the supposed marks in their place.
func (e *explainer) suppose(m, supposed marks) marks { return m &^ (e.placesOf(supposed) &^ supposed) }

// follow returns the marks that proofs leave. One that does not hold changes nothing.
func (e *explainer) follow(m marks, proofs ...proof) marks {
	for _, p := range proofs {
		next := e.suppose(m, p.supposed)
		for i := 0; i < len(p.moves) && !e.impossible(next); i++ {
			next, _ = e.try(e.notes(next), p.moves[i])
		}
		if p.supposed == 0 {
			m = next
		} else if e.impossible(next) {
			m &^= p.supposed
		}
	}
	return m
}

// easiestMove finds, of the moves that take least effort, the one that crosses out most.
func (e *explainer) easiestMove(m marks) (best proof, found bool) {
	n, least := e.notes(m), m.count()
	for i, mv := range e.moves {
		if found && mv.effort > best.moves[0].effort {
			break
		}
		p := proof{moves: e.moves[i : i+1]}
		if next, _ := e.try(n, mv); next.count() < least && !tooLong(e.step(m, p)) {
			best, least, found = p, next.count(), true
		}
	}
	return best, found
}

// exhaust makes moves on one row until none is left, or the marks are impossible.
func (e *explainer) exhaust(m marks) marks {
	for n, before := e.notes(m), marks(0); m != before; {
		before = m
		for _, mv := range e.single {
			if m, _ = e.try(n, mv); m != n.left {
				if n = e.notes(m); e.impossible(m) {
					return 0
				}
			}
		}
	}
	return m
}

// bestSupposition finds what can be shown to be impossible with the most gain for the effort.
func (e *explainer) bestSupposition(m marks) (best proof, found bool) {
	var bestGain, bestEffort int
	var covered marks
	for _, supposed := range e.suppositions(m) {
		start := e.suppose(m, supposed)
		if supposed&^covered == 0 || e.exhaust(start) != 0 {
			continue
		}
		for links := range mostLinks + 1 {
			moves := e.refute(start, links, 0)
			if moves == nil {
				continue
			}
			p, effort := e.widen(m, proof{supposed, moves}), links+moves[links].effort
			covered |= p.supposed
			gain := m.count() - e.exhaust(m&^p.supposed).count()
			if (!found || gain*bestEffort > bestGain*effort) && !tooLong(e.step(m, p)) {
				best, bestGain, bestEffort, found = p, gain, effort, true
			}
			break
		}
	}
	return best, found
}

// suppositions lists what a person might try: that a place holds a symbol, or
// that it does not hold the one that a row has there.
func (e *explainer) suppositions(m marks) (all []marks) {
	open := m &^ e.settled(m)
	var guessed marks
	for _, r := range e.rows {
		guessed |= r.guess
	}
	for mark := range open.each {
		all = append(all, mark)
	}
	for mark := range (open & guessed).each {
		if others := m & e.placesOf(mark) &^ mark; others.count() > 1 {
			all = append(all, others)
		}
	}
	return all
}

// refute finds so many links, and then a move that shows something impossible, within the level's rows.
func (e *explainer) refute(m marks, links int, cited uint64) []move {
	n := e.notes(m)
	for _, mv := range e.single {
		if links > 0 && mv.link == nil || bits.OnesCount64(cited|mv.cited) > mostRows[e.level-1] {
			continue
		}
		switch next, _ := e.try(n, mv); {
		case links == 0 && e.impossible(next):
			return []move{mv}
		case links > 0 && next != m && !e.impossible(next):
			if rest := e.refute(next, links-1, cited|mv.cited); rest != nil {
				return append([]move{mv}, rest...)
			}
		}
	}
	return nil
}

// widen supposes every other symbol of the place that the same moves rule out.
func (e *explainer) widen(m marks, p proof) proof {
	for mark := range (m & e.placesOf(p.supposed) &^ p.supposed).each {
		if wider := (proof{p.supposed | mark, p.moves}); e.follow(m, wider) != m {
			p = wider
		}
	}
	return p
}

// trim keeps the moves of a supposition to the places that it needs.
func (e *explainer) trim(m marks, p proof) proof {
	if p.supposed == 0 {
		return p
	}
	p = proof{p.supposed & m, slices.Clone(p.moves)}
	for i := range p.moves {
		for _, place := range e.places {
			if p.moves[i].spare |= place; e.follow(m, p) == m {
				p.moves[i].spare &^= place
			}
		}
	}
	return p
}
