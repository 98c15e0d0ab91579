package arena

import (
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
)

// adjustedTally is the adjusted guesses of a session's latest game. The session brings
// it up to date before a move's transaction, so that the store's writer only copies it.
type adjustedTally struct {
	rules   game.Rules
	secret  game.Code
	guesses []string
	tracker skill.Tracker
}

// advance counts g with one more guess. If g has only gained rows since, it counts just those.
func (a *adjustedTally) advance(g store.Game, guess game.Code) {
	if g.Secret == "" { // a daily's is drawn by its first guess
		return
	}
	guesses := g.Guesses
	if guess != giveUp {
		guesses = append(slices.Clip(guesses), string(guess))
	}
	if !a.leadsTo(g, guesses) {
		*a = adjustedTally{rules: g.Rules, secret: g.Secret, tracker: skill.NewTracker(g.Rules)}
	}
	for _, next := range guesses[len(a.guesses):] {
		code := game.Code(next)
		a.tracker = a.tracker.After(game.Row{Guess: code, Feedback: g.Rules.Score(g.Secret, code)})
	}
	a.guesses = guesses
}

func (a *adjustedTally) leadsTo(g store.Game, guesses []string) bool {
	return a.rules == g.Rules && a.secret == g.Secret &&
		len(a.guesses) <= len(guesses) && slices.Equal(a.guesses, guesses[:len(a.guesses)])
}

// of is a game's adjusted guesses. It has work left only if advance has not
// seen the last move, as with a daily's first.
func (a *adjustedTally) of(g store.Game) skill.Thousandths {
	a.advance(g, giveUp)
	return a.tracker.Adjusted()
}
