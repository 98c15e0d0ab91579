package solver

import "slices"

// eachPalette visits the palettes that give every Mastermind clue its number
// of black and white together, each with the number of codes that it makes.
func (cs *codeSpace) eachPalette(m *meter, clues []clue, visit func(p palette, codes float64)) {
	colors := cs.colorPruner(clues)
	most := cs.mostOfAColor()
	var walk func(color, pegs int, p palette, codes float64)
	walk = func(color, pegs int, p palette, codes float64) {
		fewest := max(0, pegs-most*(cs.Symbols-1-color))
		if !m.spend(10 + (min(pegs, most)-fewest+1)*(3+colors.words)) {
			return
		}
		for n := fewest; n <= min(pegs, most); n++ {
			if !colors.afford(color, color*symbolSlots+n) {
				continue
			}
			// With every peg placed, the allowances that hold are met exactly.
			if p, codes := p+palette(n)*peg(color), codes/factorials[n]; n == pegs {
				visit(p, codes)
			} else {
				walk(color+1, pegs-n, p, codes)
			}
		}
	}
	walk(0, cs.Length, 0, factorials[cs.Length])
}

var factorials = [...]float64{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600}

// colorPruner allows each clue its shared pegs, and the pegs of the secret and
// of the guess that find no partner. A choice is color*symbolSlots + pegs.
func (cs *codeSpace) colorPruner(clues []clue) *pruner {
	type demand struct {
		palette
		shared int
	}
	var demands []demand
	var allowances []allowance
	for _, clue := range clues {
		d := demand{cs.palette(clue.guess), clue.shared}
		if slices.Contains(demands, d) {
			continue
		}
		demands = append(demands, d)
		surplus := func(choice int) int { return choice%symbolSlots - d.count(choice/symbolSlots) }
		allowances = append(allowances,
			allowance{d.shared, func(choice int) int { return min(choice%symbolSlots, d.count(choice/symbolSlots)) }},
			allowance{cs.Length - d.shared, func(choice int) int { return max(0, surplus(choice)) }},
			allowance{cs.Length - d.shared, func(choice int) int { return max(0, -surplus(choice)) }})
	}
	return newPruner(allowances, cs.Symbols*symbolSlots)
}

// eachSplit visits every way to take so many pegs from a palette of all pegs.
func (p palette) eachSplit(pegs, all int, visit func(taken palette)) {
	var walk func(color, pegs, unseen int, taken palette)
	walk = func(color, pegs, unseen int, taken palette) {
		if pegs == 0 {
			visit(taken)
			return
		}
		for p.count(color) == 0 {
			color++
		}
		unseen -= p.count(color)
		for n := max(0, pegs-unseen); n <= min(pegs, p.count(color)); n++ {
			walk(color+1, pegs-n, unseen, taken+palette(n)*peg(color))
		}
	}
	walk(0, pegs, all, 0)
}
