package main

import (
	"math/rand/v2"
	"slices"
	"sync"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

var defaultRules = game.Default(game.Mastermind)

// codes are those that fit the feedback so far. Every player guesses one at random.
type codes []game.Code

var everyCode = sync.OnceValue(func() codes { return gametest.AllCodes(defaultRules) })

func (c codes) pick() game.Code { return c[rand.N(len(c))] }

func (c codes) after(guess game.Code, feedback game.Feedback) codes {
	return slices.DeleteFunc(slices.Clone(c), func(code game.Code) bool {
		return defaultRules.Score(code, guess) != feedback
	})
}

// feedbackOf reads a match whose two groups are a digit each.
func feedbackOf(groups []string) game.Feedback {
	return game.Feedback{Black: int(groups[1][0] - '0'), White: int(groups[2][0] - '0')}
}
