package solver

import (
	"cmp"
	"slices"
)

// table holds a set of codes sideways, one bit for each code, so that an instruction scores 64 codes.
// In Master Mild each digit sum has words of its own. Any guess tells the sums apart, so only the
// matching places are left to count.
type table struct {
	*codeSpace
	words   [][]code // the codes of each word, from its lowest bit
	sums    []int    // the digit sum of each word's codes; 0 in Mastermind
	holds   []uint64 // [place][symbol][word]: the codes with that symbol there
	exceeds []uint64 // [n][color][word]: the codes with more than n of that color
}

// fill makes codes the table's set.
func (t *table) fill(codes []code) {
	sum := func(c code) int { return digitSum(c) * oneIf(t.mild) }
	bySum := func(a, b code) int { return cmp.Compare(sum(a), sum(b)) }
	if t.mild && !slices.IsSortedFunc(codes, bySum) {
		codes = slices.SortedStableFunc(slices.Values(codes), bySum)
	}
	t.words, t.sums = t.words[:0], t.sums[:0]
	for len(codes) > 0 {
		n := min(len(codes), 64)
		for sum(codes[n-1]) != sum(codes[0]) {
			n--
		}
		t.words, t.sums = append(t.words, codes[:n]), append(t.sums, sum(codes[0]))
		codes = codes[n:]
	}

	t.holds = zeroed(t.holds, t.Length*t.Symbols*len(t.words))
	t.exceeds = zeroed(t.exceeds, len(t.holds))
	for word, codes := range t.words {
		for bit, c := range codes {
			var seen palette
			for place := range t.Length {
				symbol := t.at(c, place)
				t.column(t.holds, place, symbol)[word] |= 1 << bit
				t.column(t.exceeds, seen.count(symbol), symbol)[word] |= 1 << bit
				seen += peg(symbol)
			}
		}
	}
}

// column picks the words for one place or n, and one symbol, out of holds or exceeds.
func (t *table) column(from []uint64, row, symbol int) []uint64 {
	return from[(row*t.Symbols+symbol)*len(t.words):][:len(t.words)]
}

// codesIn has the bits of a word that stand for a code.
func (t *table) codesIn(word int) uint64 { return 1<<len(t.words[word]) - 1 }

func zeroed[T any](old []T, n int) []T {
	fresh := slices.Grow(old[:0], n)[:n]
	clear(fresh)
	return fresh
}

// tally sorts 64 codes by a count: bit i of tally[k] is set if code i has k.
type tally [symbolSlots]uint64

// add sets t to from, with the codes in hits moved up by one. No count in from
// is above most.
func (t *tally) add(from *tally, hits uint64, most int) {
	var carried uint64
	for k, codes := range from[:most+1] {
		t[k] = codes&^hits | carried
		carried = codes & hits
	}
	t[most+1] = carried
}
