package solver

import (
	"math"
	"slices"
)

// anneal is the last resort for finding Mastermind codes that fit. It changes
// one code a peg or a swap at a time, and mostly keeps the changes that bring
// its replies nearer to the clues. It can find codes but never rule them out.
func (b *board) anneal(m *meter, clues []clue) survey {
	const (
		enough       = 64
		movesPerCool = 1000
	)
	random := fixedRandom()
	palettes := make([]palette, len(clues))
	for i, clue := range clues {
		palettes[i] = b.palette(clue.guess)
	}
	distance := func(c code) (sum int) {
		own := b.palette(c)
		for i, clue := range clues {
			placed, shared := b.Length-differingPlaces(c, clue.guess)-clue.placed, own.shared(palettes[i])-clue.shared
			// Colors weigh little, or the walk could never leave a palette that fits.
			sum += 8*placed*placed + max(shared, -shared)
		}
		return sum
	}

	var found []code
	current := b.pack(b.Random(random))
	away := distance(current)
	for move := 0; len(found) < enough && m.spend(60+7*len(clues)); move++ {
		place, other := random.IntN(b.Length), random.IntN(b.Length)
		next := b.replace(current, place, random.IntN(b.Symbols))
		if move%2 == 0 {
			next = b.with(b.with(current, place, b.at(current, other)), other, b.at(current, place))
		}
		cooled := float64(move%movesPerCool) / movesPerCool
		heat := math.Sqrt(float64(len(clues))) * (1.6 - 1.2*cooled) // found by trial on 12 pegs of 15 colors
		if d := distance(next); d <= away || float64(d-away) < heat*random.ExpFloat64() {
			if current, away = next, d; away == 0 && !slices.Contains(found, current) {
				found = append(found, current)
			}
		}
	}
	slices.Sort(found)
	return survey{Count{Codes: int64(len(found))}, found}
}
