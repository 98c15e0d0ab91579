package puzzle

import (
	"math/bits"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// marks are pencil marks: a bit for each place and symbol that is
// not yet crossed out. A code is the marks with one bit in each place. No code space
// of a [solver.CodeSet] needs more than 60.
type marks uint64

// grid lays out the marks of one code space, and counts the work done on it.
type grid struct {
	rules  game.Rules
	all    solver.CodeSet
	number [256]uint8 // of each symbol in the alphabet
	places []marks    // the bits of each place
	first  marks      // the bits of the first symbol
	blank  marks
	work   int // about a nanosecond each
}

func newGrid(rules game.Rules, all solver.CodeSet) *grid {
	g := &grid{rules: rules, all: all}
	for i, symbol := range []byte(rules.Alphabet()) {
		g.number[symbol] = uint8(i)
	}
	for place := range rules.Length {
		g.places = append(g.places, (1<<rules.Symbols-1)<<(place*rules.Symbols))
		g.first |= 1 << (place * rules.Symbols)
		g.blank |= g.places[place]
	}
	return g
}

func (g *grid) marksOf(code game.Code) (m marks) {
	for place := range len(code) {
		m |= 1 << (place*g.rules.Symbols + int(g.number[code[place]]))
	}
	return m
}

func (m marks) count() int { return bits.OnesCount64(uint64(m)) }

// each yields the marks one at a time, by place and then by symbol.
func (m marks) each(yield func(marks) bool) {
	for m != 0 && yield(m&-m) {
		m &= m - 1
	}
}

// lowest keeps the first n marks.
func (m marks) lowest(n int) marks {
	rest := m
	for range n {
		rest &= rest - 1
	}
	return m &^ rest
}

// codeOf is the code whose marks these are.
func (g *grid) codeOf(m marks) game.Code { return game.Code(strings.Join(g.symbolsIn(m), "")) }

// settled keeps the places that have one symbol left.
func (g *grid) settled(m marks) (sure marks) {
	for _, place := range g.places {
		if (m & place).count() == 1 {
			sure |= m & place
		}
	}
	return sure
}

// placesOf widens marks to the whole of their places.
func (g *grid) placesOf(m marks) (whole marks) {
	for _, place := range g.places {
		if m&place != 0 {
			whole |= place
		}
	}
	return whole
}

// symbolsOf widens marks to their symbols in every place.
func (g *grid) symbolsOf(m marks) (whole marks) {
	for symbol := range g.rules.Symbols {
		if everywhere := g.first << symbol; m&everywhere != 0 {
			whole |= everywhere
		}
	}
	return whole
}

// supported keeps the marks that one of the codes uses, of those codes that use
// nothing crossed out. It is 0 if there is no such code.
func (g *grid) supported(m marks, codes []marks) (used marks) {
	g.work += 10 + len(codes)
	for _, code := range codes {
		if code&^m == 0 {
			used |= code
		}
	}
	return used
}

// list returns the codes of a set as marks.
func (g *grid) list(set solver.CodeSet) []marks {
	g.work += 10 * set.Len()
	codes := make([]marks, 0, set.Len())
	for code := range set.Codes() {
		codes = append(codes, g.marksOf(code))
	}
	return codes
}

// keep returns the codes of a set that fit a row.
func (g *grid) keep(set solver.CodeSet, row game.Row) solver.CodeSet {
	g.work += 500 + min(g.all.Len(), 64*set.Len())
	return set.Keep(row)
}
