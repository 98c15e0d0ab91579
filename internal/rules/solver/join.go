package solver

import (
	"math/bits"
	"slices"
)

// join counts codes exactly by meeting in the middle. A code is a front half
// and a back half. Halves are listed by their content, which is a palette or a
// digit sum, and grouped by their signature, which stands for the number of
// places that they match in each clue. Two groups make codes that fit if their
// contents add up to one that the clues allow and their matches add up too.
type join struct {
	*codeSpace
	meter  *meter
	places *pruner
	middle int // the first place of the back half

	// A signature is a sum of random weights, one for each clue matched.
	weights []uint64 // [place][symbol]
	target  uint64   // the signature of a whole code that fits
	ids     numbering

	halves []uint32 // group after group
	groups []group  // list after list
	found  collector

	listing []listed // scratch for list
	sizes   []int32  // scratch, by signature id; zero between uses
	starts  []int32
}

// group is a run of join.halves with one content and one signature.
type group struct{ id, size, start int32 }

type listed struct {
	half uint32
	id   int32
}

// span is a run of join.groups with one content.
type span struct{ from, to int32 }

func newJoin(cs *codeSpace, m *meter, clues []clue) *join {
	j := &join{codeSpace: cs, meter: m, places: cs.placePruner(clues), middle: cs.Length / 2, found: newCollector()}
	j.weights = make([]uint64, cs.Length*symbolSlots)
	for i, clue := range clues {
		weight := scramble(uint64(i))
		j.target += weight * uint64(clue.placed)
		for place := range cs.Length {
			j.weights[place*symbolSlots+cs.at(clue.guess, place)] += weight
		}
	}
	return j
}

// addSum counts the Master Mild codes with a digit sum.
func (j *join) addSum(sum int) {
	for front := max(0, sum-9*(j.Length-j.middle)); front <= min(sum, 9*j.middle); front++ {
		j.addPair(uint64(front), uint64(sum-front))
	}
}

// addPalette counts the codes of one palette, in little memory.
func (j *join) addPalette(p palette) {
	p.eachSplit(j.middle, j.Length, func(front palette) { j.addPair(uint64(front), uint64(p-front)) })
}

func (j *join) addPair(front, back uint64) {
	if !j.meter.spend(200) {
		return
	}
	j.ids.reset()
	j.halves, j.groups = j.halves[:0], j.groups[:0]
	if backs := j.list(back, j.middle, j.Length); backs.from < backs.to {
		j.match(front, []uint16{0}, []span{backs})
	}
}

// addPalettes counts the codes of many palettes, listing each half only once.
// The code space must be one that canShareHalves.
func (j *join) addPalettes(palettes []palette) {
	var fronts, backs numbering
	var partners [][]uint16 // by front
	var lists []span        // by back
	for _, p := range palettes {
		splits := 0
		p.eachSplit(j.middle, j.Length, func(taken palette) {
			front, back := fronts.add(uint64(taken)), backs.add(uint64(p-taken))
			if int(front) == len(partners) {
				partners = append(partners, nil)
			}
			if int(back) == len(lists) {
				lists = append(lists, j.list(uint64(p-taken), j.middle, j.Length))
			}
			partners[front] = append(partners[front], uint16(back))
			splits++
		})
		if !j.meter.spend(30 * splits) {
			return
		}
	}
	for front, content := range fronts.keys {
		j.match(content, partners[front], lists)
	}
}

// canShareHalves reports whether addPalettes is quick and small whatever the
// clues. The bounds admit 10 pegs of 10 colors.
func (cs *codeSpace) canShareHalves() bool {
	backs, pairs := 1.0, 1.0
	for place := range cs.Length {
		nth := float64(place/2 + 1) // of its half
		pairs *= (float64(cs.Symbols) + nth - 1) / nth
		if place%2 == 0 {
			backs *= float64(cs.Symbols)
		}
	}
	return backs <= 120_000 && pairs <= 4.1*million
}

// match joins the front halves of one content with some lists of back halves.
func (j *join) match(content uint64, partners []uint16, lists []span) {
	halves, groups := len(j.halves), len(j.groups)
	j.list(content, 0, j.middle)
	fronts, sizes := j.groups[groups:], j.sizes
	for _, g := range fronts {
		sizes[g.id], j.starts[g.id] = g.size, g.start
	}
	for _, partner := range partners {
		backs := j.groups[lists[partner].from:lists[partner].to]
		if len(fronts) == 0 || !j.meter.spend(8+len(backs)) {
			break
		}
		var codes int64
		for _, g := range backs {
			codes += int64(sizes[g.id]) * int64(g.size)
		}
		if !j.found.skip(codes) {
			j.collect(backs)
		}
	}
	for _, g := range fronts {
		sizes[g.id] = 0
	}
	j.halves, j.groups = j.halves[:halves], j.groups[:groups]
}

func (j *join) collect(backs []group) {
	j.meter.spend(4 * len(backs))
	for _, g := range backs {
		size := int64(g.size)
		j.found.offer(int64(j.sizes[g.id])*size, func(i int64) code {
			j.meter.spend(50)
			front, back := j.halves[int64(j.starts[g.id])+i/size], j.halves[int64(g.start)+i%size]
			return code(front)<<(4*(j.Length-j.middle)) | code(back)
		})
	}
}

// list appends the groups of the halves with a content, for the places from
// first up to end.
func (j *join) list(content uint64, first, end int) span {
	j.listing = j.listing[:0]
	j.fill(content, first, first, end, 0, 0)
	for len(j.sizes) < len(j.ids.keys) {
		j.sizes, j.starts = append(j.sizes, 0), append(j.starts, 0)
	}
	from := len(j.groups)
	for _, l := range j.listing {
		j.sizes[l.id]++
		if j.sizes[l.id] == 1 {
			j.groups = append(j.groups, group{id: l.id})
		}
	}
	start := int32(len(j.halves))
	for i := from; i < len(j.groups); i++ {
		g := &j.groups[i]
		g.size, g.start = j.sizes[g.id], start
		j.sizes[g.id], j.starts[g.id] = 0, start
		start += g.size
	}
	j.halves = slices.Grow(j.halves, len(j.listing))[:start]
	for _, l := range j.listing {
		j.halves[j.starts[l.id]] = l.half
		j.starts[l.id]++
	}
	return span{int32(from), int32(len(j.groups))}
}

// fill completes a half in every way that uses up content. A back half is filed
// under the signature that it needs of a front half.
func (j *join) fill(content uint64, place, first, end int, half code, signature uint64) {
	if place == end {
		j.meter.spend(25)
		if end == j.Length {
			j.listing = append(j.listing, listed{uint32(half), j.ids.add(j.target - signature)})
		} else if id, ok := j.ids.find(signature); ok {
			j.listing = append(j.listing, listed{uint32(half), id})
		}
		return
	}
	try := func(symbol int, rest uint64) {
		choice := place*symbolSlots + symbol
		if j.meter.spend(12+2*j.places.words) && j.places.afford(place-first, choice) {
			j.fill(rest, place+1, first, end, half.then(symbol), signature+j.weights[choice])
		}
	}
	if j.mild {
		for digit := max(0, int(content)-9*(end-place-1)); digit <= min(9, int(content)); digit++ {
			try(digit, content-uint64(digit))
		}
		return
	}
	for colors := content; colors != 0; {
		color := bits.TrailingZeros64(colors) / 4
		colors &^= 15 << (4 * color)
		try(color, content-uint64(peg(color)))
	}
}
