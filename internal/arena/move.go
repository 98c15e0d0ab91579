package arena

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/standings"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// giveUp is the guess of a move that quits.
const giveUp game.Code = ""

var (
	errTakenOver = problem.New(problem.TakenOver, "this game has been taken over by a newer connection")
	errGameOver  = refused("this game is over")
	errOutOfStep = problem.New(problem.OutOfStep,
		"your last move had been saved after all, and is shown now; this one did not count")
)

// move is a guess, or giving up, on its way to the store.
type move struct {
	guess    game.Code
	seen     position
	expected store.Game // the game as this node last read it
}

// position is what a player had in front of them when they typed a guess.
type position struct{ round, rows int }

// moveResult is what the write of a move has committed.
type moveResult struct {
	game    store.Game
	refusal error // why the move did not count, if the write had something else to keep or show
	passed  bool  // gave up before any guess, which stored nothing
}

// gameHolder is a Play or a Seat. Its methods are the steps of commit that differ between them.
type gameHolder interface {
	// newMove ties a guess to what the player has been shown, or refuses it without asking the store.
	newMove(guess game.Code) (move, error)
	// writeMove runs the transaction. That checks that this connection may move, and calls applyMove.
	writeMove(move) (moveResult, error)
	// noteMove keeps what the view and the next move need to know of the write.
	noteMove(move, moveResult, error)
}

// guess parses what was typed, and times its commit.
func (s *Session) guess(holder gameHolder, rules game.Rules, text string) error {
	guess, err := rules.ParseGuess(text)
	if err != nil {
		return problem.New(problem.Invalid, "%v", err)
	}
	began := time.Now()
	err = s.commit(holder, guess)
	s.arena.meter.GuessTook(time.Since(began))
	return err
}

// commit makes a move, in a room or outside one.
func (s *Session) commit(holder gameHolder, guess game.Code) error {
	m, err := holder.newMove(guess)
	if err != nil {
		return err
	}
	s.adjusted.advance(m.expected, guess)
	result, err := holder.writeMove(m)
	holder.noteMove(m, result, err)
	return cmp.Or(err, result.refusal)
}

// applyMove plays a move in the stored game, if that is as the player saw it. It is
// not when the answer to a commit was lost. The player, told that the move failed,
// may be making the same one again, and that is no new move.
func (s *Session) applyMove(t *transaction.Tx, m move, stored store.Game) (result moveResult, err error) {
	result.game = stored
	switch seen := m.seen.rows; {
	case len(stored.Guesses) == seen && stored.Outcome == game.Playing:
		result.game, err = s.storeMove(t, stored, m.guess)
	case len(stored.Guesses) == seen+1 && stored.Guesses[seen] == string(m.guess):
	case m.guess == giveUp && stored.Outcome == game.Quit:
	default:
		result.refusal = errOutOfStep
	}
	return result, err
}

// storeMove plays a guess or gives up, and stores the result. A game that has no
// start time yet is stored with its first move.
func (s *Session) storeMove(t *transaction.Tx, g store.Game, guess game.Code) (store.Game, error) {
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

	g.StoredAdjusted = s.adjusted.of(g)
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
		standings.Count(t, g)
		t.NoteEnded(g)
	}
	return g, nil
}
