package solver

import (
	"cmp"
	"math"
	"slices"
)

// measure rates the sizes of the parts that a guess makes. Lower is better.
type measure func(parts []int32, possible bool) int64

// effortTable estimates, for each number of codes up to most, the guesses that
// finding each of them takes in all, in 256ths. It is right for one code and
// for two, and beyond that it ranks guesses by the entropy of their replies.
func effortTable(most int) []int32 {
	table := make([]int32, most+1)
	for n := 1; n <= most; n++ {
		table[n] = int32(math.Round(256 * float64(n) * (1 + math.Log2(float64(n))/2)))
	}
	return table
}

// leastEffort is the measure that hints use, for a set of so many codes.
func leastEffort(codes int) measure {
	table := effortTable(codes)
	return func(parts []int32, possible bool) (effort int64) {
		for _, size := range parts {
			effort += int64(table[size])
		}
		if possible {
			effort -= int64(table[1]) // the winning reply needs no more guesses
		}
		return effort
	}
}

// rated is a guess with its measure.
type rated struct {
	guess  code
	rating int64
}

func (a rated) compare(b rated) int {
	return cmp.Or(cmp.Compare(a.rating, b.rating), cmp.Compare(a.guess, b.guess))
}

// rate doubles the measure, so that the lowest bit can break a tie in favor of a guess that can win.
func (s *scorer) rate(guess code, possible bool, by measure) rated {
	r := rated{guess: guess, rating: 2 * by(s.parts, possible)}
	if !possible {
		r.rating++
	}
	return r
}

// branching is the most replies, other than the win, that a guess can get. In
// Master Mild it holds once the digit sum is known.
func (cs *codeSpace) branching() int {
	if cs.mild {
		return cs.Length
	}
	return (cs.Length+1)*(cs.Length+2)/2 - 2 // all but one black and one white cannot be
}

// bestOfAll returns the best guess of the whole code space, for three or more codes in
// ascending order. Ties go to a guess that can win, and then to the lowest.
func (s *scorer) bestOfAll(codes []code, sym symmetry, by measure) code {
	s.load(codes)
	best, unbeatable := rated{rating: math.MaxInt64}, int64(math.MinInt64)
	consider := func(guess code, possible bool) bool {
		if r := s.rate(guess, possible, by); r.rating < best.rating {
			best = r
		}
		return best.rating > unbeatable
	}
	if len(codes) <= 2*s.branching() && len(s.words) == 1 {
		// A few codes often split evenly, which ends the search.
		for _, guess := range codes {
			consider(guess, s.split(guess))
		}
		clear(s.parts)
		for i := range codes {
			s.parts[i%s.branching()]++
		}
		unbeatable = s.rate(0, false, by).rating
		if best.rating <= unbeatable {
			return best.guess
		}
	}
	s.scan(sym, consider)
	return best.guess
}

// finestOf returns the first of the loaded codes that makes the most parts. It
// gives up, with no parts, if there are too many codes to be told apart or
// nearly so.
func (s *scorer) finestOf(codes []code) (finest code, most int) {
	if len(codes) > s.branching()+2 {
		return 0, 0
	}
	for _, guess := range codes {
		s.split(guess)
		parts := 0
		for _, size := range s.parts {
			parts += int(min(size, 1))
		}
		if parts > most {
			finest, most = guess, parts
		}
		if most == len(codes) {
			break
		}
	}
	return finest, most
}

// bestOfSet rates the codes themselves as guesses while the steps last, and
// returns them best first. Each can win, so each tells something.
func (s *scorer) bestOfSet(codes []code, by measure) []rated {
	s.load(codes)
	var ranking []rated
	for _, i := range fixedRandom().Perm(len(codes)) {
		ranking = append(ranking, s.rate(codes[i], s.split(codes[i]), by))
		if !s.meter.ok() {
			break
		}
	}
	slices.SortFunc(ranking, rated.compare)
	return ranking
}

// climb improves a guess against the loaded codes, a peg at a time, until no
// change helps or the steps run out.
func (s *scorer) climb(best rated, by measure) rated {
	for start := (rated{rating: math.MaxInt64}); best != start; {
		start = best
		for place := range s.Length {
			for symbol := range s.Symbols {
				guess := s.replace(best.guess, place, symbol)
				if r := s.rate(guess, s.split(guess), by); r.rating < best.rating {
					best = r
				}
				if !s.meter.ok() {
					return best
				}
			}
		}
	}
	return best
}

// replace puts symbol in a place, by a swap if it must not stand twice.
func (cs *codeSpace) replace(c code, place, symbol int) code {
	for other := range cs.Length {
		if cs.NoRepeats && cs.at(c, other) == symbol {
			return cs.with(cs.with(c, other, cs.at(c, place)), place, symbol)
		}
	}
	return cs.with(c, place, symbol)
}
