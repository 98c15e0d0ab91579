package solver

import (
	"math/bits"
	"slices"

	"codebreaker/game"
)

// scorer finds how guesses split a set of codes. A guess is built a place at a
// time, and guesses that begin alike share that work.
type scorer struct {
	table
	meter *meter

	placed, shared [game.MaxLength][]tally // [places of the guess so far][word]
	parts          []int32                 // sizes of the parts, empty ones too
	partBase       []int                   // Master Mild: where in parts each word's digit sum begins
	guessSteps     int
}

func (cs *codeSpace) newScorer(m *meter) *scorer {
	return &scorer{table: table{codeSpace: cs}, meter: m}
}

// load makes codes the set to be split.
func (s *scorer) load(codes []code) {
	s.fill(codes)
	for place := range s.Length {
		s.placed[place] = zeroed(s.placed[place], len(s.words))
		s.shared[place] = zeroed(s.shared[place], len(s.words))
	}
	for word := range s.words {
		s.placed[0][word][0], s.shared[0][word][0] = s.codesIn(word), s.codesIn(word)
	}
	parts, wordSteps := 0, 2*(s.Length+1)
	if s.mild {
		s.partBase = s.partBase[:0]
		for word, sum := range s.sums {
			if word == 0 || sum != s.sums[word-1] {
				parts += s.Length + 1
			}
			s.partBase = append(s.partBase, parts-s.Length-1)
		}
	} else {
		parts = (s.Length + 1) * (s.Length + 2) / 2
		wordSteps += parts
	}
	s.parts = zeroed(s.parts, parts)
	s.guessSteps = 8 + parts + len(s.words)*wordSteps
	s.meter.spend(200 + 4*s.Length*len(codes))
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
	s.meter.spend(s.guessSteps + len(s.words)*s.Length*(s.Length+4))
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
