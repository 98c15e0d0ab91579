package solver

import (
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

// codeIndex is the table of a whole code space. It never changes, and so can be shared.
type codeIndex struct {
	table
	texts []string // by word: [bit][place]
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
	x := &codeIndex{table: table{codeSpace: cs}}
	x.fill(cs.survey(newMeter(func() error { return nil }), nil).codes)
	all := CodeSet{index: x, size: int(cs.Codes())}
	for word, codes := range x.words {
		var text []byte
		for _, c := range codes {
			text = append(text, cs.text(c)...)
		}
		x.texts = append(x.texts, string(text))
		all.words = append(all.words, codeWord{x.codesIn(word), word})
	}
	return all
}

func (x *codeIndex) textAt(word int, codes uint64) game.Code {
	return game.Code(x.texts[word][bits.TrailingZeros64(codes)*x.Length:][:x.Length])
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

// Keep returns the codes that fit the rows. Their guesses must be valid.
func (s CodeSet) Keep(rows ...game.Row) CodeSet {
	for _, row := range rows {
		s = s.sift(row, nil)
	}
	return s
}

// Split is Keep for one row, and also counts the codes that give each reply to the guess,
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

// sift keeps the codes that fit a row, and adds to parts[shared][placed] unless that is nil.
func (s CodeSet) sift(row game.Row, parts []int) CodeSet {
	x := s.index
	given, possible := x.clue(row)
	length := x.Length
	var holds, exceeds [game.MaxLength][]uint64 // the codes that each peg of the guess hits
	var seen palette
	for place := range length {
		symbol := x.at(given.guess, place)
		holds[place] = x.column(x.holds, place, symbol)
		exceeds[place] = x.column(x.exceeds, seen.count(symbol), symbol)
		seen += peg(symbol)
	}
	count := func(t *tally, w codeWord, pegs [][]uint64) {
		t[0] = w.codes
		for place, hits := range pegs {
			t.add(t, hits[w.at], place)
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
			count(&shared, w, exceeds[:length])
			groups = shared[:length+1]
		}
		count(&placed, w, holds[:length])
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
