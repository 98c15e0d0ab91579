package solver

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"codebreaker/game"
)

// LargestCodeSet is the most codes that a code space may have for [AllCodes].
const LargestCodeSet = mostListed

// CodeSet is an immutable set of the codes of a small code space. Its methods take
// microseconds, so they need no [Pool].
type CodeSet struct {
	index *codeIndex
	words []codeWord // those that hold a code, in order
	size  int
}

// codeWord has a bit for each of 64 neighbors in the index.
type codeWord struct {
	codes uint64
	at    int
}

// codeIndex holds a whole code space sideways, as scorer holds a set, but never
// changes and so can be shared.
type codeIndex struct {
	*codeSpace
	texts          string   // [word][bit][place]
	holds, exceeds []uint64 // [word][place or n][symbol]; see scorer
	sums           []int    // Master Mild: the digit sum of each word's codes
}

// wholeCodeSets maps rules to a func() CodeSet. Few code spaces are small enough, so
// nothing is ever evicted.
var wholeCodeSets sync.Map

// AllCodes returns every code of valid rules, unless there are more than
// [LargestCodeSet] or the solver does not know the variant.
func AllCodes(rules game.Rules) (all CodeSet, ok bool) {
	rules.Limit = 1 // it has no bearing on the codes
	build, ok := wholeCodeSets.Load(rules)
	if !ok {
		if rules.Codes() > LargestCodeSet || !slices.Contains(supported, rules.Variant) {
			return CodeSet{}, false
		}
		build, _ = wholeCodeSets.LoadOrStore(rules, sync.OnceValue(newCodeSpace(rules).wholeSet))
	}
	return build.(func() CodeSet)(), true
}

func (cs *codeSpace) wholeSet() CodeSet {
	codes := cs.survey(newMeter(func() error { return nil }), nil).codes
	group := func(c code) int { return digitSum(c) * oneIf(cs.mild) }
	slices.SortStableFunc(codes, func(x, y code) int { return cmp.Compare(group(x), group(y)) })

	x, columns := &codeIndex{codeSpace: cs}, cs.Length*cs.Symbols
	var words []codeWord
	var texts []byte
	bit := 64
	for i, c := range codes {
		if bit == 64 || group(c) != group(codes[i-1]) {
			bit, words = 0, append(words, codeWord{at: len(words)})
			texts = append(texts, make([]byte, 64*cs.Length)...)
			x.holds = append(x.holds, make([]uint64, columns)...)
			x.exceeds = append(x.exceeds, make([]uint64, columns)...)
			x.sums = append(x.sums, group(c))
		}
		word := len(words) - 1
		words[word].codes |= 1 << bit
		copy(texts[(64*word+bit)*cs.Length:], cs.text(c))
		holds, exceeds := cs.columnsOf(c)
		for place := range cs.Length {
			x.holds[word*columns+holds[place]] |= 1 << bit
			x.exceeds[word*columns+exceeds[place]] |= 1 << bit
		}
		bit++
	}
	x.texts = string(texts)
	return CodeSet{index: x, words: words, size: len(codes)}
}

// columnsOf finds each peg of a code within one word of a codeIndex.
func (cs *codeSpace) columnsOf(c code) (holds, exceeds [game.MaxLength]int) {
	var seen palette
	for place := range cs.Length {
		symbol := cs.at(c, place)
		holds[place], exceeds[place] = place*cs.Symbols+symbol, seen.count(symbol)*cs.Symbols+symbol
		seen += peg(symbol)
	}
	return holds, exceeds
}

func (x *codeIndex) textAt(word int, codes uint64) game.Code {
	return game.Code(x.texts[(64*word+bits.TrailingZeros64(codes))*x.Length:][:x.Length])
}

// Len is the number of codes.
func (s CodeSet) Len() int { return s.size }

// Codes yields the codes, always in the same order.
func (s CodeSet) Codes() iter.Seq[game.Code] {
	return func(yield func(game.Code) bool) {
		for _, w := range s.words {
			for ; w.codes != 0; w.codes &= w.codes - 1 {
				if !yield(s.index.textAt(w.at, w.codes)) {
					return
				}
			}
		}
	}
}

// At returns the code that Codes yields after n others.
func (s CodeSet) At(n int) game.Code {
	words := s.words
	for ; n >= bits.OnesCount64(words[0].codes); words = words[1:] {
		n -= bits.OnesCount64(words[0].codes)
	}
	codes := words[0].codes
	for range n {
		codes &= codes - 1
	}
	return s.index.textAt(words[0].at, codes)
}

// Keep returns the codes that fit a row. Its guess must be valid.
func (s CodeSet) Keep(row game.Row) CodeSet { return s.sift(row, nil) }

// Split is Keep, and also counts the codes that give each reply to the guess,
// in no particular order. If the guess can win, one of the parts is that code.
func (s CodeSet) Split(row game.Row) (fit CodeSet, parts []int, canWin bool) {
	x := s.index
	most, guess := x.Length, x.pack(row.Guess)
	if x.mild {
		most *= 9
	}
	parts = make([]int, (most+1)*(x.Length+1))
	fit = s.sift(row, parts)
	win := x.reply(guess, guess)
	canWin = parts[win.shared*(x.Length+1)+win.placed] > 0
	return fit, slices.DeleteFunc(parts, func(size int) bool { return size == 0 }), canWin
}

// sift does Keep, and adds to parts[shared][placed] unless that is nil.
func (s CodeSet) sift(row game.Row, parts []int) CodeSet {
	x := s.index
	given, possible := x.clue(row)
	holds, exceeds := x.columnsOf(given.guess)
	length, columns := x.Length, x.Length*x.Symbols
	count := func(t *tally, codes uint64, table []uint64, pegs []int) {
		t[0] = codes
		for place, column := range pegs {
			t.add(t, table[column], place)
		}
	}
	fit := CodeSet{index: x}
	var placed, shared tally
	for _, w := range s.words {
		least, groups := x.sums[w.at], shared[:1]
		if x.mild {
			if parts == nil && least != given.shared {
				continue
			}
			shared[0] = w.codes
		} else {
			count(&shared, w.codes, x.exceeds[w.at*columns:], exceeds[:length])
			groups = shared[:length+1]
		}
		count(&placed, w.codes, x.holds[w.at*columns:], holds[:length])
		for i := 0; i < len(groups) && parts != nil; i++ {
			sizes := parts[(least+i)*(length+1):][:length+1]
			for k, group := 0, groups[i]; group != 0; k++ {
				sizes[k] += bits.OnesCount64(group & placed[k])
				group &^= placed[k]
			}
		}
		if i := given.shared - least; possible && i >= 0 && i < len(groups) {
			w.codes = groups[i] & placed[given.placed]
			if w.codes != 0 {
				fit.words = append(fit.words, w)
				fit.size += bits.OnesCount64(w.codes)
			}
		}
	}
	return fit
}
