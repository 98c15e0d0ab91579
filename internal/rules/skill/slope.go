package skill

import (
	"math/rand/v2"
	"sync"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// slopes maps the rules of each measurable code space to a func() int.
var slopes sync.Map

// slopeOf is a code space's s, in hundredths.
func slopeOf(rules game.Rules, all solver.CodeSet) int {
	if slope, ok := solver.DefaultSlope(rules); ok {
		return slope
	}
	rules.Limit = 1 // it has no bearing on s
	fit, ok := slopes.Load(rules)
	if !ok {
		fit, _ = slopes.LoadOrStore(rules, sync.OnceValue(func() int { return fitSlope(rules, all) }))
	}
	return fit.(func() int)()
}

// fitSlope finds the s that leaves least noise in a fixed series of games, in
// which each guess is any code that fits.
func fitSlope(rules game.Rules, all solver.CodeSet) int {
	source := rand.NewPCG(1, 2)
	pick := func(from solver.CodeSet) game.Code { return from.At(int(source.Uint64() % uint64(from.Len()))) }
	games := make([][]split, 200)
	for i := range games {
		secret, fit := pick(all), all
		for won := false; !won; {
			var s split
			guess := pick(fit)
			won = guess == secret
			s, fit = splitBy(fit, game.Row{Guess: guess, Feedback: rules.Score(secret, guess)}, won)
			games[i] = append(games[i], s)
		}
	}
	best := 128
	least := noise(games, best)
	for step := 64; step > 0; step /= 2 {
		for _, slope := range []int{best - step, best + step} {
			if n := noise(games, slope); n < least {
				best, least = slope, n
			}
		}
	}
	return best
}

// noise is in proportion to the variance of won games' adjusted guesses.
func noise(games [][]split, slope int) int64 {
	var sum, squares int64
	for _, rows := range games {
		var total billionths
		for _, s := range rows {
			total += oneGuess + s.luck(slope)
		}
		adjusted := int64(total.rounded())
		sum, squares = sum+adjusted, squares+adjusted*adjusted
	}
	return int64(len(games))*squares - sum*sum
}
