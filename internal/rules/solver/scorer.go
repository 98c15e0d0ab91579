package solver

import (
	"cmp"
	"math/bits"
	"slices"

	"codebreaker/game"
)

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

// scorer finds how guesses split a set of codes. It holds the set sideways, one
// bit for each code, so that an instruction scores 64 codes. A guess is built a
// place at a time, and guesses that begin alike share that work.
type scorer struct {
	*codeSpace
	meter *meter
	words int

	holds    []uint64 // [place][symbol][word]: the codes with that symbol there
	exceeds  []uint64 // [n][color][word]: the codes with more than n of that color
	partBase []int    // Master Mild: where in parts each word's digit sum begins

	placed, shared [game.MaxLength][]tally // [places of the guess so far][word]
	parts          []int32                 // sizes of the parts, empty ones too
	guessSteps     int
}

// load makes codes the set to be split.
func (s *scorer) load(codes []code) {
	if s.mild {
		s.loadBySum(codes)
	} else {
		s.resize((len(codes)+63)/64, (s.Length+1)*(s.Length+2)/2)
		for i, c := range codes {
			s.insert(c, i)
		}
	}
	wordSteps := 2 * (s.Length + 1)
	if !s.mild {
		wordSteps += len(s.parts)
	}
	s.guessSteps = 8 + len(s.parts) + s.words*wordSteps
	s.meter.spend(200 + 4*s.Length*len(codes))
}

// loadBySum gives each digit sum words of its own. Any guess tells the sums
// apart, so only the matching places are left to count.
func (s *scorer) loadBySum(codes []code) {
	bySum := func(a, b code) int { return cmp.Compare(digitSum(a), digitSum(b)) }
	if !slices.IsSortedFunc(codes, bySum) {
		codes = slices.SortedStableFunc(slices.Values(codes), bySum)
	}
	s.partBase = s.partBase[:0]
	slots, slot, parts := make([]int, len(codes)), 0, 0
	for i, c := range codes {
		if i == 0 || digitSum(c) != digitSum(codes[i-1]) {
			slot, parts = 64*len(s.partBase), parts+s.Length+1
		}
		if slot%64 == 0 {
			s.partBase = append(s.partBase, parts-s.Length-1)
		}
		slots[i] = slot
		slot++
	}
	s.resize(len(s.partBase), parts)
	for i, c := range codes {
		s.insert(c, slots[i])
	}
}

func (s *scorer) resize(words, parts int) {
	s.words = words
	s.parts = zeroed(s.parts, parts)
	s.holds = zeroed(s.holds, s.Length*s.Symbols*words)
	s.exceeds = zeroed(s.exceeds, s.Length*s.Symbols*words)
	for place := range s.Length {
		s.placed[place] = zeroed(s.placed[place], words)
		s.shared[place] = zeroed(s.shared[place], words)
	}
}

func zeroed[T any](old []T, n int) []T {
	fresh := slices.Grow(old[:0], n)[:n]
	clear(fresh)
	return fresh
}

func (s *scorer) insert(c code, slot int) {
	word, bit := slot/64, uint64(1)<<(slot%64)
	s.placed[0][word][0] |= bit
	s.shared[0][word][0] |= bit
	var seen palette
	for place := range s.Length {
		symbol := s.at(c, place)
		s.column(s.holds, place, symbol)[word] |= bit
		s.column(s.exceeds, seen.count(symbol), symbol)[word] |= bit
		seen += peg(symbol)
	}
}

func (s *scorer) column(table []uint64, row, symbol int) []uint64 {
	return table[(row*s.Symbols+symbol)*s.words:][:s.words]
}

// symbolsAt has a bit for each symbol that some code of the set has in a place.
func (s *scorer) symbolsAt(place int) (symbols uint16) {
	for symbol := range s.Symbols {
		if slices.Max(s.column(s.holds, place, symbol)) != 0 {
			symbols |= 1 << symbol
		}
	}
	return symbols
}

// extend puts symbol in any place but the last of the guess being built, which
// has that symbol in so many earlier places.
func (s *scorer) extend(place, symbol, earlier int) {
	for word, hits := range s.column(s.holds, place, symbol) {
		s.placed[place+1][word].add(&s.placed[place][word], hits, place)
	}
	if s.mild {
		return
	}
	for word, hits := range s.column(s.exceeds, earlier, symbol) {
		s.shared[place+1][word].add(&s.shared[place][word], hits, place)
	}
}

// finish is extend for the last place. It fills s.parts, and reports whether
// the guess is itself in the set.
func (s *scorer) finish(symbol, earlier int) (possible bool) {
	last, parts := s.Length-1, s.parts
	clear(parts)
	var wins uint64
	if s.mild {
		for word, hits := range s.column(s.holds, last, symbol) {
			sizes := parts[s.partBase[word]:][:last+2]
			var carried uint64
			for k, codes := range s.placed[last][word][:last+1] {
				sizes[k] += int32(bits.OnesCount64(codes&^hits | carried))
				carried = codes & hits
			}
			sizes[last+1] += int32(bits.OnesCount64(carried))
			wins |= carried
		}
		return wins != 0
	}
	var placed, shared tally
	colorHits := s.column(s.exceeds, earlier, symbol)
	for word, hits := range s.column(s.holds, last, symbol) {
		placed.add(&s.placed[last][word], hits, last)
		shared.add(&s.shared[last][word], colorHits[word], last)
		wins |= placed[last+1]
		for total, codes := range shared[:last+2] {
			if codes == 0 {
				continue
			}
			sizes := parts[total*(total+1)/2:][:total+1]
			for black := range sizes {
				sizes[black] += int32(bits.OnesCount64(codes & placed[black%symbolSlots]))
			}
		}
	}
	return wins != 0
}

// split scores one guess from scratch, as finish does.
func (s *scorer) split(guess code) (possible bool) {
	s.meter.spend(s.guessSteps + s.words*s.Length*(s.Length+4))
	var seen palette
	for place := range s.Length - 1 {
		symbol := s.at(guess, place)
		s.extend(place, symbol, seen.count(symbol))
		seen += peg(symbol)
	}
	symbol := s.at(guess, s.Length-1)
	return s.finish(symbol, seen.count(symbol))
}

// scan scores every guess in ascending order and calls visit with s.parts
// filled, until visit returns false. It skips a guess if a lower one is bound
// to split the set alike.
func (s *scorer) scan(sym symmetry, visit func(guess code, possible bool) bool) {
	choices := s.choices(sym)
	var walk func(place int, prefix code, seen palette, used uint16) bool
	walk = func(place int, prefix code, seen palette, used uint16) bool {
		steps := s.guessSteps
		for next := choices.after(place, prefix, used); next != 0; next &= next - 1 {
			symbol := bits.TrailingZeros16(next)
			guess := prefix.then(symbol)
			switch {
			case place < s.Length-1:
				s.extend(place, symbol, seen.count(symbol))
				if !walk(place+1, guess, seen+peg(symbol), used|1<<symbol) {
					return false
				}
			case len(sym.moves) == 0 || sym.isLowest(s.codeSpace, guess):
				if !visit(guess, s.finish(symbol, seen.count(symbol))) {
					return false
				}
				steps += s.guessSteps + 10*len(sym.moves)
			default:
				steps += 30
			}
		}
		return s.meter.spend(steps)
	}
	walk(0, 0, 0, 0)
}
