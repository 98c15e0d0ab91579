package arena

import (
	"sync"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// Play is a session's hold on a solo game or a daily. The game is stored with
// its first guess, so one that is only looked at leaves no trace.
type Play struct {
	session  *Session
	fromFile bool

	mu          sync.Mutex
	held        store.Game // Player is 0 until it is stored
	view        views.Game
	resumed     bool
	writeFailed bool  // and may yet have committed
	lost        error // why the session has the game no longer
}

func (s *Session) newPlay(g store.Game, fromFile bool) *Play {
	p := &Play{session: s, fromFile: fromFile, resumed: g.Player != 0}
	p.show(g)
	s.play.Store(p)
	return p
}

// show is called with p.mu held.
func (p *Play) show(g store.Game) {
	p.held, p.view = g, views.OfGame(g, views.Round{})
	p.view.Resumed, p.view.FromFile = p.resumed, p.fromFile
}

// View returns the game as it stands.
func (p *Play) View() views.Game {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.view
}

// Err is nil while the session has the game, and then TakenOver or SignedOut.
// Changed fires when it is set.
func (p *Play) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lost
}

// Close lets go of the game, which can be resumed if it has a guess.
func (p *Play) Close() { p.session.play.CompareAndSwap(p, nil) }

// Reopen takes back Close. A takeover in between shows at the next move.
func (p *Play) Reopen() { p.session.play.Store(p) }

// Guess plays a guess, as typed. When it returns nil the guess is stored, the
// leaderboard has any result, and View has the new row.
//
// After any error the guess has not counted. After OutOfStep, View has rows
// that the player has not seen, and may be of another, or a finished, game.
// After TakenOver or SignedOut, Err is set. After any other, play goes on.
func (p *Play) Guess(text string) error {
	return p.session.guess(p, p.View().Rules, text)
}

// Quit gives the game up. Before the first guess that records nothing. Its
// errors are those of Guess.
func (p *Play) Quit() error { return p.session.commit(p, giveUp) }

func (p *Play) newMove(guess game.Code) (move, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lost == nil && p.held.Outcome != game.Playing {
		return move{}, errGameOver
	}
	return move{guess: guess, seen: position{rows: len(p.held.Guesses)}, expected: p.held}, p.lost
}

func (p *Play) writeMove(m move) (result moveResult, err error) {
	s, held := p.session, m.expected
	if m.guess == giveUp && held.Player == 0 && !p.writeFailed {
		held.Outcome = game.Quit
		return moveResult{game: held}, nil
	}
	err = s.writeMove(func(t *transaction.Tx) (err error) {
		switch stored, found := t.Game(held.ID); {
		case !found && held.Player == 0:
			result, err = s.storeFirstMove(t, held, m.guess)
		case !found || stored.Player != t.Actor.ID:
			err = ErrSignedOut
		case stored.Claim != held.Claim:
			err = errTakenOver
		case dailyClosed(stored, t.Now()) && (stored.Outcome == game.Playing || len(stored.Guesses) == m.seen.rows):
			result.game = loseDaily(t, stored)
			result.refusal = refused("the time for the daily of %s ran out, so that did not count", stored.Day)
		default:
			result, err = s.applyMove(t, m, stored)
		}
		return err
	})
	return result, err
}

func (p *Play) noteMove(m move, result moveResult, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch problem.CodeOf(err) {
	case "":
		p.resumed = p.resumed || result.game.ID != m.expected.ID
		p.show(result.game)
	case problem.TakenOver, problem.SignedOut:
		p.lost = err
	case problem.Unavailable:
		p.writeFailed = true
	}
}

// storeFirstMove stores a game, and its player if need be, with the first guess.
func (s *Session) storeFirstMove(t *transaction.Tx, g store.Game, guess game.Code) (result moveResult, err error) {
	if guess == giveUp {
		g.Outcome = game.Quit
		return moveResult{game: g}, nil
	}
	// Two connections may each have opened a board before either guessed.
	begun, found, err := s.gameInPlaceOf(t.Tx, t.Actor.ID, g)
	if err != nil {
		return result, err
	}
	if found {
		return moveResult{game: claimGame(t, begun), refusal: problem.New(problem.OutOfStep,
			"you had already begun this game on another connection, so here it is; that guess did not count")}, nil
	}
	if err := s.spendGame(); err != nil {
		return result, err
	}
	if err := s.enroll(t); err != nil {
		return result, err
	}
	g.Player = t.Actor.ID
	if g.Kind == kinds.Daily {
		g.Secret = t.DailySecret(g.Day, g.Rules, codes.Secret(g.Rules))
	}
	result.game, err = s.storeMove(t, g, guess)
	return result, err
}

// claimGame takes an unfinished game from whichever connection has it.
func claimGame(t *transaction.Tx, g store.Game) store.Game {
	if g.Outcome == game.Playing {
		g.Claim++
		t.UpdateGame(g)
		t.Announce(store.Change{Topic: store.GameClaimed, Player: g.Player, Subject: g.ID, Version: g.Claim})
	}
	return g
}

// yieldTo ends this Play if another connection has a newer claim on its game.
func (p *Play) yieldTo(id string, claim int64) {
	p.mu.Lock()
	outranked := p.held.ID == id && p.held.Claim < claim
	p.mu.Unlock()
	if outranked {
		p.interrupt(errTakenOver)
	}
}

func (p *Play) interrupt(reason error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lost == nil && p.held.Outcome == game.Playing {
		p.lost = reason
		wake.Nudge(p.session.changed)
	}
}
