package arena

import (
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

// giveUp stands in for a guess, in a move that quits.
const giveUp game.Code = ""

var (
	errTakenOver = problem.New(problem.TakenOver, "this game has been taken over by a newer connection")
	errGameOver  = refused("this game is over")
	errOutOfStep = problem.New(problem.OutOfStep, "your last move had been saved after all, and is shown now; this one did not count")
)

// guess parses what was typed, and times its commit.
func (s *Session) guess(rules game.Rules, text string, commit func(game.Code) error) error {
	guess, err := parseGuess(rules, text)
	if err != nil {
		return err
	}
	began := time.Now()
	err = commit(guess)
	s.arena.meter.GuessTook(time.Since(began))
	return err
}

// move plays a guess or gives up, and stores the result. A game that has no
// start time yet is stored with its first move.
func (t *txn) move(g store.Game, guess game.Code) (store.Game, error) {
	if guess == giveUp {
		g.Outcome = game.Quit
	} else {
		g.Guesses = append(slices.Clip(g.Guesses), string(guess))
		position, err := game.New(g.Rules, g.Secret)
		for i := 0; i < len(g.Guesses) && err == nil; i++ {
			position, err = position.Play(g.Guesses[i])
		}
		if err != nil {
			return g, err
		}
		g.Outcome = position.Outcome()
	}

	t.forecast.apply(&g)
	g.PlayedAt = t.Now()
	if g.StartedAt.IsZero() {
		g.StartedAt = t.Now()
		t.AddGame(g)
	} else {
		t.UpdateGame(g)
	}
	if guess != giveUp {
		t.AddMove(g)
	}
	if g.Outcome != game.Playing {
		t.rank(g)
		t.NoteEnded(g)
	}
	return g, nil
}

// reconcile compares a stored game with the number of rows that its player has
// seen. They differ when the answer to a commit was lost. The player, told that
// the move failed, may be making the same one again, and that is no new move.
func reconcile(stored store.Game, seen int, guess game.Code) (ahead bool, err error) {
	switch {
	case len(stored.Guesses) == seen && stored.Outcome == game.Playing:
		return false, nil
	case len(stored.Guesses) == seen+1 && stored.Guesses[seen] == string(guess),
		guess == giveUp && stored.Outcome == game.Quit:
		return true, nil
	}
	return true, errOutOfStep
}
