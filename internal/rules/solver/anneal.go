package solver

import (
	"math"
	"slices"
)

// anneal is the last resort for finding Mastermind codes that fit. It changes
// one code a peg or a swap at a time, and mostly keeps the changes that bring
// its replies nearer to the clues. It can find codes but never rule them out.
func (cs *codeSpace) anneal(m *meter, clues []clue) survey {
	const (
		enough       = 64
		movesPerCool = 1000
	)
	random, toClues := fixedRandom(), cs.newClueDistance(clues)
	var found []code
	current := cs.pack(cs.Random(random))
	away := toClues.distance(current)
	for move := 0; len(found) < enough && m.spend(60+9*len(clues)); move++ {
		place, other := random.IntN(cs.Length), random.IntN(cs.Length)
		next := cs.replace(current, place, random.IntN(cs.Symbols))
		if move%2 == 0 {
			next = cs.with(cs.with(current, place, cs.at(current, other)), other, cs.at(current, place))
		}
		cooled := float64(move%movesPerCool) / movesPerCool
		heat := math.Sqrt(float64(len(clues))) * (1.8 - 1.3*cooled) // found by trial on 12 pegs of 15 colors
		if d := toClues.distance(next); d <= away || float64(d-away) < heat*random.ExpFloat64() {
			current, away = next, d
			if away == 0 && !slices.Contains(found, current) {
				found = append(found, current)
			}
		}
	}
	slices.Sort(found)
	return survey{Count{Codes: int64(len(found))}, found}
}

// clueDistance measures how far a code is from fitting the clues. Players vary earlier
// guesses, and a code misses guesses that are alike by much the same amount.
// Counting that amount again and again would drown what the changed pegs say, so
// such a clue counts only for how its miss differs from the earlier one's.
type clueDistance struct {
	*codeSpace
	targets []target
	misses  []reply // scratch, by clue; one more at the end stays zero
}

type target struct {
	clue
	palette          palette
	byPlace, byColor comparison
}

// comparison names the miss to subtract, and the weight of what is left.
type comparison struct{ with, weight int }

func (cs *codeSpace) newClueDistance(clues []clue) *clueDistance {
	g := &clueDistance{codeSpace: cs, misses: make([]reply, len(clues)+1)}
	// The fewer pegs set two guesses apart, the more their replies say of each.
	nearest := func(near, weight int, pegsApart func(target) int) comparison {
		best, fewest := comparison{len(clues), weight}, near
		for i, earlier := range g.targets {
			if apart := max(pegsApart(earlier), 1); apart <= fewest {
				best, fewest = comparison{i, weight * near / apart}, apart
			}
		}
		return best
	}
	for _, c := range clues {
		own := cs.palette(c.guess)
		g.targets = append(g.targets, target{
			clue: c, palette: own,
			byPlace: nearest(cs.Length/2, 8, func(t target) int { return differingPlaces(t.guess, c.guess) }),
			byColor: nearest(cs.Length/4, 6, func(t target) int { return cs.Length - t.palette.shared(own) }),
		})
	}
	return g
}

// distance is zero only for a code that fits.
func (g *clueDistance) distance(c code) (sum int) {
	own := g.palette(c)
	for i := range g.targets {
		t := &g.targets[i]
		miss := reply{g.Length - differingPlaces(c, t.guess) - t.placed, own.shared(t.palette) - t.shared}
		g.misses[i] = miss
		placed, shared := miss.placed-g.misses[t.byPlace.with].placed, miss.shared-g.misses[t.byColor.with].shared
		// Colors are not squared, or the walk could never leave a palette that fits.
		sum += t.byPlace.weight*placed*placed + t.byColor.weight*max(shared, -shared)
	}
	return sum
}
