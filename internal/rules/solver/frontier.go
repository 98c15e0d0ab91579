package solver

import (
	"math"
	"math/rand/v2"
	"slices"

	"codebreaker/game"
)

// draft is the beginning of a Mastermind code.
type draft struct {
	prefix code
	unused palette // the pegs for the other places
	ways   float64 // to order them
}

// frontier estimates the count on code spaces too large for the join. It lengthens
// many drafts together, a place at a time, and thins them when they grow too
// many, favoring those that are likely to end with the right blacks.
type frontier struct {
	*codeSpace
	clues []clue
	odds  []odds // by clue
}

// odds is the chance that so many places hold so many matches, by luck alone.
type odds [game.MaxLength + 1][game.MaxLength + 1]float64

func newOdds(match float64) (o odds) {
	o[0][0] = 1
	for places := 1; places < len(o); places++ {
		for matches, chance := range o[places-1][:places] {
			o[places][matches] += chance * (1 - match)
			o[places][matches+1] += chance * match
		}
	}
	return o
}

// newDrafts returns an empty set of drafts, smaller when each costs more.
func newDrafts(clues int, random *rand.Rand) *reservoir[draft] {
	most := 500_000 / max(clues+10, 20)
	return &reservoir[draft]{entries: make([]entry[draft], 0, most+1), most: most, random: random}
}

// grow completes empty drafts into codes that fit the clues.
func (cs *codeSpace) grow(m *meter, clues []clue, start *reservoir[draft]) survey {
	f := frontier{codeSpace: cs, clues: clues}
	some := start.entries[:min(len(start.entries), 64)]
	for _, clue := range clues {
		var matches float64
		for _, e := range some {
			for place := range cs.Length {
				matches += float64(e.item.unused.count(cs.at(clue.guess, place)))
			}
		}
		f.odds = append(f.odds, newOdds((matches+1)/float64(len(some)*cs.Length*cs.Length+2)))
	}

	drafts, complete := start, start.complete()
	buffers := [...]*reservoir[draft]{newDrafts(len(clues), start.random), newDrafts(len(clues), start.random)}
	for place := range cs.Length {
		next := buffers[place%2]
		next.entries, next.threshold = next.entries[:0], 0
		for _, e := range drafts.entries {
			if !m.spend(150 + 10*len(clues)) {
				return survey{}
			}
			f.lengthen(e.item, drafts.weight(e), place, next)
		}
		drafts, complete = next, complete && next.complete()
	}
	return summarize(drafts, complete)
}

// lengthen offers to next every way to fill one more place of a draft.
func (f *frontier) lengthen(d draft, weight float64, place int, next *reservoir[draft]) {
	left := f.Length - place - 1
	allowed := uint16(1)<<f.Symbols - 1
	ifMissed := 1.0                // the promise of a color that no clue has here
	var ifHit [symbolSlots]float64 // and what each color multiplies that by
	for color := range ifHit {
		ifHit[color] = 1
	}
	for i, clue := range f.clues {
		color := f.at(clue.guess, place)
		needed := clue.placed - place + differingPlaces(d.prefix, clue.guess>>(4*(left+1)))
		odds := &f.odds[i][left]
		switch {
		case needed == 0:
			allowed &^= 1 << color
			ifMissed *= odds[0]
		case needed > left:
			allowed &= 1 << color
			ifMissed *= odds[left]
		default:
			ifMissed *= odds[needed]
			ifHit[color] *= odds[needed-1] / odds[needed]
		}
	}
	for color := range f.Symbols {
		pegs := d.unused.count(color)
		if pegs == 0 || allowed>>color&1 == 0 {
			continue
		}
		longer := draft{d.prefix.then(color), d.unused - peg(color), d.ways * float64(pegs) / float64(left+1)}
		next.offer(longer, weight, longer.ways*ifMissed*ifHit[color])
	}
}

// summarize turns finished drafts into a count and a sample in which each code
// has about the same chance.
func summarize(drafts *reservoir[draft], complete bool) survey {
	sample := reservoir[code]{most: mostSampled, random: fixedRandom()}
	if complete {
		sample.most = mostListed
	}
	var total float64
	for _, e := range drafts.entries {
		total += drafts.weight(e)
		sample.offer(e.item.prefix, drafts.weight(e), 1)
	}
	s := survey{Count: Count{Codes: int64(math.Round(total)), Exact: complete}}
	for _, e := range sample.entries {
		s.codes = append(s.codes, e.item)
	}
	slices.Sort(s.codes)
	return s
}
