package solver

import "codebreaker/game"

const probeSteps = 10 * million

// probe looks for one code that fits, depth first, and remembers dead ends. A
// few clues leave few distinct states, so it settles them in any code space.
func (cs *codeSpace) probe(m *meter, clues []clue) (found, sure bool) {
	// The matching places alone have far fewer states, and are often enough.
	found, sure = cs.newProber(m, clues, nil).run()
	if sure && !found {
		return false, true
	}
	return cs.newProber(m, clues, clues).run()
}

type prober struct {
	*codeSpace
	meter        *meter
	places, pegs *pruner
	counted      [symbolSlots]int // pegs of each color that can make a difference
	// Colors with the same role from a place onward can stand for each other.
	roles    [game.MaxLength][symbolSlots]uint64
	deadEnds map[uint64]bool
}

// newProber heeds the matching places of some clues and the shared pegs of others.
func (cs *codeSpace) newProber(m *meter, byPlace, byPeg []clue) *prober {
	p := &prober{
		codeSpace: cs, meter: m, places: cs.placePruner(byPlace), pegs: cs.pegPruner(byPeg),
		deadEnds: map[uint64]bool{},
	}
	m.spend(8000 * (p.places.words + p.pegs.words))
	if cs.mild {
		return p
	}
	for color := range cs.Symbols {
		var role uint64
		p.counted[color] = oneIf(cs.NoRepeats && byPeg != nil)
		for _, clue := range byPeg {
			pegs := cs.palette(clue.guess).count(color)
			p.counted[color], role = max(p.counted[color], pegs), scramble(role)+uint64(pegs)
		}
		for place := cs.Length - 1; place >= 0; place-- {
			for _, clue := range byPlace {
				role = scramble(role) + uint64(oneIf(cs.at(clue.guess, place) == color))
			}
			p.roles[place][color] = scramble(role)
		}
	}
	return p
}

func (p *prober) run() (found, sure bool) {
	finished := p.meter.within(probeSteps, func() { found = p.walk(0, 0) })
	return found, found || finished
}

func (p *prober) walk(place int, seen palette) bool {
	if place == p.Length {
		return true
	}
	state := p.state(place, seen)
	if !p.meter.spend(60+8*p.places.words) || p.deadEnds[state] {
		return false
	}
	p.meter.spend(60 + p.Symbols*(5+p.places.words))
	for symbol := range p.Symbols {
		earlier := seen.count(symbol)
		if earlier < p.mostOfAColor() && p.places.afford(place, place*symbolSlots+symbol) &&
			p.pegs.afford(place, symbol*symbolSlots+earlier) &&
			p.walk(place+1, seen+palette(oneIf(earlier < p.counted[symbol]))*peg(symbol)) {
			return true
		}
	}
	p.deadEnds[state] = true
	return false
}

// state is a hash of all that the rest of a walk depends on.
func (p *prober) state(place int, seen palette) uint64 {
	state := uint64(place)
	for color, role := range p.roles[place][:p.Symbols] {
		if pegs := seen.count(color); pegs > 0 {
			state += scramble(role + uint64(pegs))
		}
	}
	for _, l := range [...]*pruner{p.places, p.pegs} {
		for _, word := range l.left[place*l.words:][:l.words] {
			state = scramble(state) ^ word
		}
	}
	return state
}

// pegPruner is placePruner for the other half of a reply: the shared colors or
// the digit sum. A choice is symbol*symbolSlots + earlier pegs of that symbol.
func (cs *codeSpace) pegPruner(clues []clue) *pruner {
	var allowances []allowance
	for _, clue := range clues {
		guessed := cs.palette(clue.guess)
		most, worth := 1, func(choice int) int { return oneIf(choice%symbolSlots < guessed.count(choice/symbolSlots)) }
		if cs.mild {
			most, worth = 9, func(choice int) int { return choice / symbolSlots }
		}
		allowances = append(allowances,
			allowance{clue.shared, worth},
			allowance{most*cs.Length - clue.shared, func(choice int) int { return most - worth(choice) }})
	}
	return newPruner(allowances, cs.Symbols*symbolSlots)
}
