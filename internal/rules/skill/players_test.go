package skill

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// position is all that a player knows.
type position struct {
	rules    game.Rules
	rows     []game.Row
	all, fit solver.CodeSet
	random   *rand.Rand
}

// strategy returns the next guess, or "" to quit.
type strategy func(position) game.Code

func anyFit(p position) game.Code    { return p.fit.At(p.random.IntN(p.fit.Len())) }
func anyCode(p position) game.Code   { return p.all.At(p.random.IntN(p.all.Len())) }
func lowestFit(p position) game.Code { return p.fit.At(0) }

// careless checks only half of its guesses.
func careless(p position) game.Code {
	if p.random.IntN(2) == 0 {
		return anyCode(p)
	}
	return anyFit(p)
}

// mostParts returns the textbook strategy for one board. Ties go to a code that
// can win, and then to the first.
func mostParts() strategy {
	known := map[string]game.Code{}
	return func(p position) game.Code {
		if p.fit.Len() <= 2 {
			return p.fit.At(0)
		}
		key := fmt.Sprint(p.rows)
		if known[key] == "" {
			most := 0
			for _, from := range []solver.CodeSet{p.fit, p.all} {
				for guess := range from.Codes() {
					if most == p.fit.Len() {
						break
					}
					if _, parts, _ := p.fit.Split(game.Row{Guess: guess}); len(parts) > most {
						known[key], most = guess, len(parts)
					}
				}
			}
		}
		return known[key]
	}
}

// quitter gives up when a reply leaves over a share of the codes.
func quitter(after int, share float64) strategy {
	return func(p position) game.Code {
		if len(p.rows) == after && float64(p.fit.Len()) > share*float64(p.all.Len()) {
			return ""
		}
		return anyFit(p)
	}
}

// result is a finished game.
type result struct {
	rows     []game.Row
	score    int
	adjusted Thousandths
}

func play(rules game.Rules, s strategy, secret game.Code, random *rand.Rand) result {
	all, _ := solver.AllCodes(rules)
	p, score := position{rules: rules, all: all, fit: all, random: random}, rules.Limit+1
	for len(p.rows) < rules.Limit && score > rules.Limit {
		guess := s(p)
		if guess == "" {
			break
		}
		row := game.Row{Guess: guess, Feedback: rules.Score(secret, guess)}
		p.rows, p.fit = append(p.rows, row), p.fit.Keep(row)
		if guess == secret {
			score = len(p.rows)
		}
	}
	return result{p.rows, score, Adjusted(rules, p.rows)}
}

// playAll meets every secret with the same dice, as one fixed strategy would.
func playAll(rules game.Rules, s strategy) (results []result) {
	all, _ := solver.AllCodes(rules)
	for secret := range all.Codes() {
		results = append(results, play(rules, s, secret, rand.New(rand.NewPCG(5, 6))))
	}
	return results
}

func playSome(rules game.Rules, s strategy, games int) (results []result) {
	random := rand.New(rand.NewPCG(7, 8))
	for range games {
		results = append(results, play(rules, s, rules.Random(random), random))
	}
	return results
}

func plain(r result) float64    { return float64(r.score) }
func adjusted(r result) float64 { return r.adjusted.Guesses() }

func spread(results []result, of func(result) float64) (mean, deviation float64) {
	var sum, squares float64
	for _, r := range results {
		sum, squares = sum+of(r), squares+of(r)*of(r)
	}
	n := float64(len(results))
	return sum / n, math.Sqrt(max(0, squares/n-sum*sum/n/n))
}

// boards returns each of these sizes for the variants that allow it. No symbols
// means the variant's default.
func boards(sizes ...game.Rules) (valid []game.Rules) {
	for _, v := range game.Variants() {
		for _, r := range sizes {
			r.Variant, r.Symbols, r.Limit = v, cmp.Or(r.Symbols, game.Default(v).Symbols), cmp.Or(r.Limit, 10)
			if r.Validate() == nil && Measurable(r) && !slices.Contains(valid, r) {
				valid = append(valid, r)
			}
		}
	}
	return valid
}

func name(r game.Rules) string {
	return fmt.Sprintf("%s-%dx%d-unique=%t-limit=%d", r.Variant, r.Length, r.Symbols, r.NoRepeats, r.Limit)
}
