package computer

import (
	"math"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

const (
	// mostScores bounds the search for one guess in a large code space.
	mostScores = 150_000

	// What the work costs in the solver's steps, which are about a nanosecond each.
	stepsForScore = 100
	stepsForCode  = 1 // to keep it or not, in a set
)

func (p *player) choose(turn solver.Turn) game.Code {
	if p.hints {
		// The solver fails to find a code only in the largest code spaces.
		if guess, found := turn.Guess(p.rows); found {
			return guess
		}
	}
	var heeded []game.Row
	for i, row := range p.rows {
		chance := p.recall
		if i == len(p.rows)-1 {
			chance = p.latest
		}
		if p.random.IntN(100) < chance {
			heeded = append(heeded, row)
		}
	}
	if all, ok := solver.AllCodes(p.rules); ok {
		turn.Spend(stepsForCode * all.Len())
		return p.pick(all.Keep(heeded...))
	}
	return p.search(turn, heeded)
}

func (p *player) tried(code game.Code) bool {
	return slices.ContainsFunc(p.rows, func(row game.Row) bool { return row.Guess == code })
}

// pick draws a new code from those that fit.
func (p *player) pick(fit solver.CodeSet) game.Code {
	start := p.random.IntN(max(fit.Len(), 1))
	for i := range fit.Len() {
		if code := fit.At((start + i) % fit.Len()); !p.tried(code) {
			return code
		}
	}
	return p.rules.Random(p.random) // no secret gives these replies
}

// search replaces pick in a large code space. It changes a code a little at a
// time, and returns the new code that came nearest to fitting the rows.
func (p *player) search(turn solver.Turn, rows []game.Row) game.Code {
	code, away := p.rules.Random(p.random), math.MaxInt
	best, least, clues := code, math.MaxInt, p.rules.Clues()
	for next, scores := code, 0; scores < mostScores && least > 0; next = p.vary(code) {
		allowed := away
		if scores > 0 && p.random.IntN(40) == 0 { // a step back gets out of a dead end
			allowed += 2
		}
		total, before := 0, scores
		scores++
		for i := 0; i < len(rows) && total <= allowed; i++ {
			total += distance(clues, p.rules.Score(next, rows[i].Guess), rows[i].Feedback)
			scores++
		}
		if total <= allowed {
			code, away = next, total
			if total < least && !p.tried(next) {
				best, least = next, total
			}
		}
		if !turn.Spend(stepsForScore * (scores - before)) {
			break
		}
	}
	return best
}

// vary replaces a symbol, swaps two, or raises one as far as it lowers another.
func (p *player) vary(code game.Code) game.Code {
	next, alphabet := []byte(code), p.rules.Alphabet()
	i, j, symbol := p.random.IntN(len(next)), p.random.IntN(len(next)), p.random.IntN(len(alphabet))
	put := func(place int, symbol byte) {
		if other := slices.Index(next, symbol); p.rules.NoRepeats && other >= 0 {
			next[other] = next[place]
		}
		next[place] = symbol
	}
	switch p.random.IntN(3) {
	case 0:
		next[i], next[j] = next[j], next[i]
	case 1:
		rest := strings.IndexByte(alphabet, code[i]) + strings.IndexByte(alphabet, code[j]) - symbol
		if rest >= 0 && rest < len(alphabet) {
			put(j, alphabet[rest])
		}
		fallthrough
	default:
		put(i, alphabet[symbol])
	}
	return game.Code(next)
}

// distance is 0 for equal replies, and grows as they differ.
func distance(clues []game.Clue, a, b game.Feedback) (total int) {
	for _, clue := range clues {
		apart := clue.Of(a) - clue.Of(b)
		total += max(apart, -apart)
	}
	return total
}
