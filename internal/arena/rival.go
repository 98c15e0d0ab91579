package arena

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/codes"
	"codebreaker/internal/kinds"
	"codebreaker/internal/names"
	"codebreaker/internal/problem"
	"codebreaker/internal/rival"
	"codebreaker/internal/store"
	"codebreaker/internal/typed"
)

// DefaultRival is the level of the computer player when none is named.
const DefaultRival = string(rival.Medium)

// A computer player's game can take the solver seconds, which the store's
// writer must not spend. So a write that would start such a round is undone, the
// game is worked out on a new secret, and the write runs again with both at hand.

// rivalRound is a secret, and the computer's game against it.
type rivalRound struct {
	rules  game.Rules
	level  string
	secret game.Code
	game   store.RivalGame
}

// rivalRounds is what one attempt at a write has at hand, and what it lacked.
type rivalRounds struct{ ready, lacking []rivalRound }

var errLacksRival = problem.New(problem.Busy, "a rival's game has to be worked out first")

func checkRival(level string) error {
	if level == "" || slices.Contains(kinds.RivalLevels(), level) {
		return nil
	}
	return problem.New(problem.Usage, "the computer has no level %s; choose from %s", typed.Quote(level), strings.Join(kinds.RivalLevels(), ", "))
}

func (a *Arena) playRival(round *rivalRound) error {
	ctx := *a.copies.running.Load()
	round.secret = codes.Secret(round.rules)
	moves, err := rival.Play(ctx, a.solver, round.rules, rival.Level(round.level), rand.Uint64(),
		func(guess game.Code) game.Feedback { return round.rules.Score(round.secret, guess) })
	for _, move := range moves {
		round.game.Guesses = append(round.game.Guesses, string(move.Guess))
		round.game.Millis = append(round.game.Millis, int(move.After.Milliseconds()))
	}
	if errors.Is(err, context.Canceled) {
		return problem.New(problem.Shutdown, "the server is stopping")
	}
	return err
}

// startNextRound begins a round with a random secret.
func (r *roomTxn) startNextRound() {
	if r.Room.Rival == "" {
		r.startRound(codes.Secret(r.Room.Rules))
		return
	}
	next := rivalRound{rules: r.Room.Rules, level: r.Room.Rival}
	if at := slices.IndexFunc(r.rivals.ready, func(ready rivalRound) bool { return ready.rules == next.rules && ready.level == next.level }); at >= 0 {
		next = r.rivals.ready[at]
		r.rivals.ready = slices.Delete(r.rivals.ready, at, at+1)
	} else {
		r.rivals.lacking = append(r.rivals.lacking, next)
	}
	r.startRound(next.secret)
	next.game.Room, next.game.Round = r.Room.Code, r.Round.Number
	r.PutRivalGame(next.game)
}

// stopRival is for a round that is cut off, which catches the computer as it does people.
func (r *roomTxn) stopRival() {
	for _, g := range r.RivalGames(r.Room.Code, r.Round.Number) {
		r.PutRivalGame(g.Within(r.Now().Sub(r.Round.StartedAt)))
	}
}

// personalName stands in for an account's name that could pass for the computer's.
func (r *roomTxn) personalName(name string) string {
	if names.LikeComputer(name, r.Room.Rival != "") {
		return "Player"
	}
	return name
}
