package solver

import (
	"cmp"
	"math"
	"slices"
)

const (
	unsolvable = 1 << 24 // a total above that of any strategy
	everyGuess = 1 << 24 // a width that leaves no guess out
	noGoal     = 1 << 16 // more guesses than any strategy takes
)

// lookahead searches strategies by branch and bound. A strategy's total is the
// number of guesses that it takes, summed over every code of the set.
type lookahead struct {
	*scorer
	costs    []cost     // by size of set
	capacity []int      // by guesses left: the most codes that could be found
	width    int        // guesses tried in each position below the first
	narrowed bool       // the width has left out a guess that might have been better
	replies  *replySets // only for the exhaustive search
	known    map[uint64]bound
}

// cost is what the size of a set alone says of its total.
type cost struct{ floor, effort int32 }

// bound is a total, or else a value that the total is not below.
type bound struct {
	total  int
	solved bool
	guess  code // the one that reaches a solved total
}

// option is a guess worth trying.
type option struct {
	guess code
	cost
}

func newLookahead(s *scorer, codes int) *lookahead {
	l := &lookahead{scorer: s, costs: make([]cost, codes+1), capacity: []int{0}, known: map[uint64]bound{}}
	effort := effortTable(codes)
	// At best one code falls to the first guess, one for each reply to the
	// second, and so on.
	for n := 1; n <= codes; n++ {
		if most := l.capacity[len(l.capacity)-1]; n > most {
			l.capacity = append(l.capacity, 1+most*s.branching())
		}
		l.costs[n] = cost{floor: l.costs[n-1].floor + int32(len(l.capacity)-1), effort: effort[n]}
	}
	return l
}

// optimal returns the first guess and the total of the best strategy that needs
// no more than left guesses. The total is unsolvable if there is none.
func (l *lookahead) optimal(codes []code, sym symmetry, left int) (code, int) {
	l.width = everyGuess
	if l.replies == nil {
		l.replies = newReplySets(l.codeSpace, l.survey(l.meter, nil).codes)
	}
	return l.search(codes, sym, left, unsolvable, everyGuess)
}

// widening is optimal on a budget. It tries only the most promising guesses in
// each position, and more of them each round, until the steps run out.
func (l *lookahead) widening(codes []code, sym symmetry, left int) (best code, total int) {
	const widerAtFirst = 8 // only the first guess is played, so it gets the most care
	total = unsolvable
	for l.width, l.narrowed = 1, true; l.narrowed && l.meter.ok(); l.width *= 2 {
		l.narrowed = false
		clear(l.known)
		if guess, better := l.search(codes, sym, left, total, widerAtFirst*l.width); better < total {
			best, total = guess, better
		}
	}
	return best, total
}

// search looks for the lowest total below limit, and returns limit or more if
// it finds none.
func (l *lookahead) search(codes []code, sym symmetry, left, limit, width int) (best code, total int) {
	options, floor, floorOfRest := l.options(codes, sym, left, limit, width)
	if len(options) == 1 && floor <= 2*len(codes) && int(options[0].floor) == floor && left > 2 {
		return options[0].guess, floor // its parts are single codes, but for one pair
	}
	total = max(limit, floor)
	tried := map[uint64]bool{}
	for _, option := range options {
		if int(option.floor) >= total {
			continue
		}
		if !l.meter.spend(300 + 8*l.Length*len(codes)) {
			break
		}
		parts := slices.DeleteFunc(l.partition(codes, option.guess),
			func(part []code) bool { return part[0] == option.guess })
		var shape uint64
		for _, part := range parts {
			shape += scramble(fingerprint(part))
		}
		if tried[shape] {
			continue
		}
		tried[shape] = true
		sum := l.sum(parts, sym.after(l.codeSpace, option.guess), left-1, int(option.floor), total)
		if sum < total && l.meter.ok() {
			best, total = option.guess, sum
		}
	}
	l.narrowed = l.narrowed || floorOfRest < total
	return best, total
}

// sum raises total, which counts each part at its floor, to the true total or
// at least to limit. An exhaustive search first raises every floor by looking
// one guess ahead, which refutes most guesses cheaply.
func (l *lookahead) sum(parts [][]code, sym symmetry, left, total, limit int) int {
	slices.SortStableFunc(parts, func(a, b []code) int { return len(b) - len(a) })
	floors := make([]int, len(parts))
	for i, part := range parts {
		floors[i] = int(l.costs[len(part)].floor)
		if l.width == everyGuess && total < limit {
			raised := l.floor(part, sym, left)
			total += raised - floors[i]
			floors[i] = raised
		}
	}
	for i, part := range parts {
		if total >= limit {
			break
		}
		total -= floors[i]
		total += l.total(part, sym, left, limit-total)
	}
	return total
}

// floor is a total that no strategy for the codes can beat.
func (l *lookahead) floor(codes []code, sym symmetry, left int) int {
	const largestForReplySets = 80 // beyond this their floor is too loose
	if len(codes) <= 2 {
		return 2*len(codes) - 1
	}
	key := positionKey(codes, left)
	known, ok := l.known[key]
	if ok {
		return known.total
	}
	if len(codes) > largestForReplySets {
		_, known.total, _ = l.options(codes, sym, left, 0, 1)
	} else {
		known.total = l.replies.floor(l.meter, codes)
		if left == 2 && known.total > 2*len(codes) {
			known.total = unsolvable
		}
	}
	l.known[key] = known
	return known.total
}

// total is search, remembered.
func (l *lookahead) total(codes []code, sym symmetry, left, limit int) int {
	if len(codes) <= 2 {
		return 2*len(codes) - 1
	}
	key := positionKey(codes, left)
	known := l.known[key]
	if !known.solved && known.total < limit {
		known.guess, known.total = l.search(codes, sym, left, limit, l.width)
		known.solved = known.total < limit
		l.known[key] = known
	}
	return known.total
}

// options returns the most promising guesses whose floor is below limit, the
// lowest floor of any guess, and the lowest of those that width left out.
func (l *lookahead) options(
	codes []code, sym symmetry, left, limit, width int,
) (options []option, floor, floorOfRest int) {
	n := len(codes)
	floor, floorOfRest = unsolvable, unsolvable
	l.load(codes)
	// A guess that cannot win takes 2n at best, so it cannot beat these.
	if guess, parts := l.finestOf(codes); parts >= n-1 && left > 2 {
		floor = 3*n - 1 - parts
		return []option{{guess, cost{floor: int32(floor)}}}, floor, floorOfRest
	}
	largest := int32(n - 1) // a guess must tell something
	if left <= len(l.capacity) {
		largest = min(largest, int32(l.capacity[left-1]))
	}
	cutoff := int32(math.MaxInt32)
	trim := func() {
		slices.SortFunc(options, func(a, b option) int {
			return cmp.Or(cmp.Compare(a.effort, b.effort), cmp.Compare(a.guess, b.guess))
		})
		if len(options) > width {
			for _, dropped := range options[width:] {
				floorOfRest = min(floorOfRest, int(dropped.floor))
			}
			options, cutoff = options[:width], options[width-1].effort
		}
	}
	l.scan(sym, func(guess code, possible bool) bool {
		sum, most := l.costOfParts(possible)
		sum.floor += int32(n)
		if most > largest {
			return true
		}
		floor = min(floor, int(sum.floor))
		switch {
		case most == 1 && left > 2:
			options = []option{{guess, sum}}
			return false
		case int(sum.floor) >= limit:
		case sum.effort >= cutoff:
			floorOfRest = min(floorOfRest, int(sum.floor))
		default:
			options = append(options, option{guess, sum})
			if len(options) > 2*width {
				trim()
			}
		}
		return true
	})
	trim()
	return options, floor, floorOfRest
}

// costOfParts adds up the parts that are left to solve after the scored guess.
func (l *lookahead) costOfParts(possible bool) (sum cost, largest int32) {
	costs := l.costs
	for _, size := range l.parts {
		sum.floor += costs[size].floor
		sum.effort += costs[size].effort
		largest = max(largest, size)
	}
	if possible {
		sum.floor -= costs[1].floor
		sum.effort -= costs[1].effort
	}
	return sum, largest
}

func fingerprint(codes []code) (sum uint64) {
	for _, c := range codes {
		sum += scramble(uint64(c))
	}
	return sum
}

// positionKey ignores guesses to spare, as n codes never need more than n.
func positionKey(codes []code, left int) uint64 {
	return fingerprint(codes) + uint64(min(left, len(codes)))
}
