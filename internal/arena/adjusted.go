package arena

import (
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
)

// forecast is a game's adjusted guesses after a move. A session works it out
// before the move's transaction, so that the store's writer only copies it.
type forecast struct {
	rules   game.Rules
	secret  game.Code
	guesses []string
	tracker skill.Tracker
}

// foresee builds on the last forecast if g has only gained rows since.
func (f *forecast) foresee(g store.Game, guess game.Code) {
	if g.Secret == "" { // a daily's is drawn by its first guess
		return
	}
	guesses := g.Guesses
	if guess != giveUp {
		guesses = append(slices.Clip(guesses), string(guess))
	}
	if !f.leadsTo(g, guesses) {
		*f = forecast{rules: g.Rules, secret: g.Secret, tracker: skill.NewTracker(g.Rules)}
	}
	for _, next := range guesses[len(f.guesses):] {
		f.tracker = f.tracker.After(game.Row{Guess: game.Code(next), Feedback: g.Rules.Score(g.Secret, game.Code(next))})
	}
	f.guesses = guesses
}

func (f *forecast) leadsTo(g store.Game, guesses []string) bool {
	return f.rules == g.Rules && f.secret == g.Secret && len(f.guesses) <= len(guesses) && slices.Equal(f.guesses, guesses[:len(f.guesses)])
}

// apply gives a game its value. It has work left only if the move was not foreseen, as a daily's first is not.
func (f *forecast) apply(g *store.Game) {
	f.foresee(*g, giveUp)
	g.SetAdjusted(f.tracker.Adjusted())
}
