package solver

import (
	"slices"

	"codebreaker/game"
)

// Budgets for Mastermind code spaces too large to be counted exactly every time.
const (
	estimateSteps = 230 * million
	annealSteps   = 50 * million // and whatever the estimate left
	// Above this estimate the sample is good and the join would rarely finish.
	worthAnExactCount = 100_000
)

// survey is what is known of the codes that fit some clues. With no codes it is
// a proof that none fits if it is exact, and otherwise a failure to find one.
type survey struct {
	Count
	codes []code // ascending; all of them, or a sample
}

func (s survey) listed() bool { return s.Exact && int64(len(s.codes)) == s.Codes }

// few returns the codes of a survey if they are [FewCodes] at most, and all there are.
func (cs *codeSpace) few(s survey) (codes []game.Code) {
	if s.listed() && s.Codes <= FewCodes {
		for _, c := range s.codes {
			codes = append(codes, cs.text(c))
		}
	}
	return codes
}

// survey counts the codes that fit the clues.
func (cs *codeSpace) survey(m *meter, clues []clue) survey {
	clues = distinct(clues)
	if len(clues) == 0 && cs.Codes() > mostListed {
		return cs.surveyUntouched()
	}
	if !cs.mild && !cs.canShareHalves() {
		return cs.estimate(m, clues)
	}
	j := newJoin(cs, m, clues)
	if cs.mild {
		for sum := range 9*cs.Length + 1 {
			if !slices.ContainsFunc(clues, func(c clue) bool { return c.shared != sum }) {
				j.addSum(sum)
			}
		}
	} else {
		var palettes []palette
		cs.eachPalette(m, clues, func(p palette, _ float64) { palettes = append(palettes, p) })
		j.addPalettes(palettes)
	}
	return j.survey()
}

// estimate is survey for the Mastermind code spaces on which the steps may run out.
func (cs *codeSpace) estimate(m *meter, clues []clue) (s survey) {
	m.within(estimateSteps+annealSteps, func() {
		m.within(estimateSteps, func() { s = cs.surveyLarge(m, clues) })
		if !s.Exact && len(s.codes) == 0 {
			s = cs.anneal(m, clues)
		}
	})
	if !s.Exact {
		s.Codes = roughly(s.Codes)
	}
	return s
}

// roughly keeps two digits, which is as many as an estimate has right.
func roughly(n int64) int64 {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return (n + unit/2) / unit * unit
}

func distinct(clues []clue) (unique []clue) {
	for _, c := range clues {
		if !slices.Contains(unique, c) {
			unique = append(unique, c)
		}
	}
	return unique
}

func (j *join) survey() survey {
	slices.Sort(j.found.codes)
	return survey{Count{Codes: j.found.seen, Exact: j.meter.ok()}, j.found.codes}
}

func (cs *codeSpace) surveyUntouched() survey {
	codes, random := make([]code, mostSampled), fixedRandom()
	for i := range codes {
		codes[i] = cs.pack(cs.Random(random))
	}
	slices.Sort(codes)
	return survey{Count{Codes: cs.Codes(), Exact: true}, slices.Compact(codes)}
}

// surveyLarge first finds the palettes that fit, then the orders of their pegs.
func (cs *codeSpace) surveyLarge(m *meter, clues []clue) survey {
	palettes := newDrafts(len(clues), fixedRandom())
	cs.eachPalette(m, clues, func(p palette, codes float64) {
		m.spend(10)
		palettes.offer(draft{unused: p, ways: codes}, 1, codes)
	})
	if !m.ok() {
		return survey{}
	}
	best := cs.grow(m, clues, palettes)
	if !best.Exact && best.Codes <= worthAnExactCount && palettes.complete() {
		if counted := cs.joinEach(m, clues, palettes.entries); counted.Exact || len(counted.codes) > len(best.codes) {
			best = counted
		}
	}
	return best
}

// joinEach counts a palette at a time. It gives up once it is clear that the
// steps will not last, and scales up what it has.
func (cs *codeSpace) joinEach(m *meter, clues []clue, palettes []entry[draft]) survey {
	j, start, all := newJoin(cs, m, clues), m.spent, int64(len(palettes))
	for i, p := range palettes {
		j.addPalette(p.item.unused)
		spent, begun := m.spent-start, int64(i+1)
		if !m.ok() || spent > estimateSteps/10 && spent/begun*all > estimateSteps {
			return survey{Count{Codes: j.found.seen * all / begun}, j.survey().codes}
		}
	}
	return j.survey()
}

// narrow returns the survey for clues, given the one for all but the last.
func (cs *codeSpace) narrow(m *meter, before survey, clues []clue) survey {
	last := len(clues) - 1
	if slices.Contains(clues[:last], clues[last]) {
		return before
	}
	if !before.listed() {
		return cs.survey(m, clues)
	}
	m.spend(20 * len(before.codes))
	codes := slices.DeleteFunc(slices.Clone(before.codes), func(c code) bool { return !cs.fits(c, clues[last:]) })
	return survey{Count{Codes: int64(len(codes)), Exact: true}, codes}
}
