package solver

import "codebreaker/game"

// Budgets for choosing a guess.
const (
	scanSteps      = 70 * million // to score every guess of the code space
	sampleSteps    = 15 * million // or else to score some of the codes left
	climbSteps     = 30 * million // and to improve the best of those
	lookaheadSteps = 2 * million

	largestScanned     = 1 << 18 // codes of the code space
	largestLookedAhead = 100     // codes left
)

// goal is the guess by which the hints mean to have won: the least that is
// possible under the classic rules, and what the books reach in Master Mild.
func (cs *codeSpace) goal() int {
	switch {
	case cs.isClassic():
		return 5
	case cs.mild && cs.Length == 3:
		return 8
	case cs.mild && cs.Length == 4:
		return 9
	}
	return noGoal
}

// isClassic reports whether these are the rules under which hints are optimal.
func (cs *codeSpace) isClassic() bool {
	return cs.Variant == game.Mastermind && isDefaultRules(cs.Rules)
}

// choose returns the hint. The survey of the clues must have found a code.
func (cs *codeSpace) choose(m *meter, clues []clue, left survey) code {
	if guess, ok := cs.lookUp(clues); ok && !cs.isLastGuess(clues) {
		return guess
	}
	return cs.workOut(m, clues, left)
}

func (cs *codeSpace) isLastGuess(clues []clue) bool { return len(clues) == cs.Limit-1 }

// workOut is choose without the books.
func (cs *codeSpace) workOut(m *meter, clues []clue, left survey) (guess code) {
	codes, s := left.codes, cs.newScorer(m)
	if len(codes) <= 2 {
		return codes[0]
	}
	if cs.isLastGuess(clues) { // only a guess that can win is of any use
		return s.bestOfSample(codes, 0)
	}
	sym := cs.symmetryAfter(clues)
	if cs.isClassic() {
		guess, _ = cs.aimForGoal(newLookahead(s, len(codes)).optimal, clues, codes, sym)
		return guess
	}
	if cs.Codes() > largestScanned {
		return s.bestOfSample(codes, climbSteps)
	}
	if left.listed() && len(codes) <= largestLookedAhead {
		var found bool
		m.within(lookaheadSteps,
			func() { guess, found = cs.aimForGoal(newLookahead(s, len(codes)).widening, clues, codes, sym) })
		if found {
			return guess
		}
	}
	if m.within(scanSteps, func() { guess = s.bestOfAll(codes, sym, leastEffort(len(codes))) }) {
		return guess
	}
	return s.bestOfSample(codes, climbSteps)
}

// aimForGoal searches the strategies that win by the goal, or all if none does.
func (cs *codeSpace) aimForGoal(
	search func([]code, symmetry, int) (code, int), clues []clue, codes []code, sym symmetry,
) (guess code, found bool) {
	total := unsolvable
	if left := cs.goal() - len(clues); left > 1 {
		guess, total = search(codes, sym, left)
	}
	if total >= unsolvable {
		guess, total = search(codes, sym, noGoal)
	}
	return guess, total < unsolvable
}

// bestOfSample starts from the best few of the codes themselves and climbs.
// Climbing only lowers the effort, so the result also tells something.
func (s *scorer) bestOfSample(codes []code, stepsToClimb int64) code {
	if len(codes) > mostSampled {
		sample := make([]code, mostSampled)
		for i, picked := range fixedRandom().Perm(len(codes))[:mostSampled] {
			sample[i] = codes[picked]
		}
		codes = sample
	}
	by := leastEffort(len(codes))
	var ranking []rated
	s.meter.within(sampleSteps, func() { ranking = s.bestOfSet(codes, by) })
	best := ranking[0]
	s.meter.within(stepsToClimb, func() {
		for _, start := range ranking[:min(len(ranking), 16)] {
			if !s.meter.spend(1) {
				return
			}
			if top := s.climb(start, by); top.rating < best.rating {
				best = top
			}
		}
	})
	return best.guess
}
