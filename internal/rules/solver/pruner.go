package solver

// pruner cuts a depth-first search short by keeping many small allowances, a byte for each and
// eight to a word. The top bit of each byte starts set, and is cleared when the allowance goes
// below zero.
type pruner struct {
	words int
	left  []uint64 // [depth][word]
	costs []uint64 // [choice][word]
}

const lentBits = 0x8080808080808080

// allowance is an amount below 128 and what each choice takes from it. If the
// amount is negative, no choice is allowed.
type allowance struct {
	amount int
	cost   func(choice int) int
}

// newPruner opens the allowances. Both depths and choices are numbered from 0.
func newPruner(allowances []allowance, choices int) *pruner {
	words := (len(allowances) + 7) / 8
	p := &pruner{words: words, left: make([]uint64, (symbolSlots+1)*words), costs: make([]uint64, choices*words)}
	for word := range words {
		p.left[word] = lentBits
	}
	for i, a := range allowances {
		word, shift := i/8, i%8*8
		p.left[word] += uint64(max(a.amount, -1)) << shift
		for choice := range choices {
			p.costs[choice*words+word] |= uint64(a.cost(choice)) << shift
		}
	}
	return p
}

// afford makes a choice at a depth, and reports whether every allowance holds.
func (p *pruner) afford(depth, choice int) bool {
	left, costs := p.left[depth*p.words:], p.costs[choice*p.words:][:p.words]
	for word, cost := range costs {
		rest := left[word] - cost
		if rest&lentBits != lentBits {
			return false
		}
		left[p.words+word] = rest
	}
	return true
}

// placePruner allows each clue its matching places and its differing ones. A
// whole code that keeps within both has exactly that many. The other allowances
// follow from those, and only prune sooner. A choice is place*symbolSlots + symbol.
func (cs *codeSpace) placePruner(clues []clue) *pruner {
	hit := func(c clue, choice int) int { return oneIf(cs.at(c.guess, choice/symbolSlots) == choice%symbolSlots) }
	var allowances []allowance
	for _, c := range clues {
		allowances = append(allowances,
			allowance{c.placed, func(choice int) int { return hit(c, choice) }},
			allowance{cs.Length - c.placed, func(choice int) int { return 1 - hit(c, choice) }})
	}
	// Where two guesses are alike, the few places in which they differ must
	// account for the whole lead of one over the other.
	for _, pair := range cs.similarPairs(clues) {
		first, second := pair[0], pair[1]
		allowances = append(allowances, allowance{
			differingPlaces(first.guess, second.guess) - (first.placed - second.placed),
			func(choice int) int {
				place := choice / symbolSlots
				return oneIf(cs.at(first.guess, place) != cs.at(second.guess, place)) -
					hit(first, choice) + hit(second, choice)
			},
		})
	}
	if len(clues) > 1 && len(clues)*cs.Length < 128 {
		allowances = append(allowances, cs.spareMatches(clues))
	}
	return newPruner(allowances, cs.Length*symbolSlots)
}

// spareMatches is how many more matches the places could give all the clues
// together than they need.
func (cs *codeSpace) spareMatches(clues []clue) allowance {
	hits, most, spare := make([]int, cs.Length*symbolSlots), make([]int, cs.Length), 0
	for place := range cs.Length {
		for _, c := range clues {
			choice := place*symbolSlots + cs.at(c.guess, place)
			hits[choice]++
			most[place] = max(most[place], hits[choice])
		}
		spare += most[place]
	}
	for _, c := range clues {
		spare -= c.placed
	}
	return allowance{spare, func(choice int) int { return most[choice/symbolSlots] - hits[choice] }}
}

// similarPairs returns the clues whose guesses are most alike, both ways round.
func (cs *codeSpace) similarPairs(clues []clue) (pairs [][2]clue) {
	const most = 64
	for apart := 0; apart <= cs.Length/2; apart++ {
		for i, first := range clues {
			for _, second := range clues[:i] {
				if differingPlaces(first.guess, second.guess) == apart && len(pairs) < most {
					pairs = append(pairs, [2]clue{first, second}, [2]clue{second, first})
				}
			}
		}
	}
	return pairs
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
