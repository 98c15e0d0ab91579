package arena

import (
	"context"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// A game's time runs out whether or not anyone is there. Whatever reads a
// player's games first ends those that are overdue, as of when they fell due,
// so that no result depends on who looked, or when.

// readGames ends the player's overdue games, and then runs fn as readRounds does.
func (s *Session) readGames(fn func(tx *store.Tx, player int64) error) error {
	if err := s.arena.endOverdueGames(s.playerID()); err != nil {
		return err
	}
	return s.readRounds(fn)
}

// readRounds runs fn, which asks whether rounds are over, in a read. If fn meets
// any that are due to end, they are ended and fn runs again.
func (s *Session) readRounds(fn func(tx *store.Tx, player int64) error) error {
	var overdue []string
	err := s.read(func(tx *store.Tx, player int64) error {
		err := fn(tx, player)
		overdue = tx.OverdueRooms()
		return err
	})
	if len(overdue) == 0 {
		return err
	}
	for _, code := range overdue {
		if err := s.arena.applyDue(code); err != nil {
			return err
		}
	}
	return s.read(fn)
}

func (a *Arena) endOverdueGames(player int64) error {
	if player == 0 {
		return nil
	}
	overdue := func(tx *store.Tx) []store.Game { return tx.OverdueGames(player, days.Before(tx.Now())) }
	_, err := jobs.ListThenBatch(context.Background(), a.db, overdue, func(t *transaction.Tx, listed store.Game) int {
		t.Actor, _ = t.Player(player)
		if listed.Room != "" {
			a.writer.ApplyDue(t, listed.Room)
		} else if g, found := t.Game(listed.ID); found {
			loseDaily(t, g)
		}
		return 1
	})
	return err
}

// endAbandonedRooms ends the rooms whose time has run out with nobody looking. Acquiring
// a room applies what is due, and reads the room first, so that no write waits for that.
func (a *Arena) endAbandonedRooms(ctx context.Context) error {
	const mostRooms = 1000 // so that the first sweep of an old database holds up no other upkeep
	due, fetchErr := transaction.Fetch(a.db, (*store.Tx).AbandonedRooms)
	for _, code := range due[:min(len(due), mostRooms)] {
		began := time.Now()
		room, err := a.acquireRoom(code, latest)
		if err == nil {
			room.release()
		} else if problem.CodeOf(err) == problem.Unavailable {
			return err
		}
		if !wake.After(ctx, 2*time.Since(began)) {
			return context.Cause(ctx)
		}
	}
	return fetchErr
}

// dailyClosed reports whether g is a daily from before yesterday, which takes no more guesses.
func dailyClosed(g store.Game, now time.Time) bool {
	return g.Kind == kinds.Daily && g.Day < days.Before(now)
}

// loseDaily ends an unfinished daily as lost. It ranks nothing, since a closed daily has no leaderboard.
func loseDaily(t *transaction.Tx, g store.Game) store.Game {
	if g.Outcome != game.Playing {
		return g
	}
	opened, _ := time.Parse(time.DateOnly, g.Day)
	g.Outcome, g.PlayedAt = game.Lost, opened.Add(2*day)
	t.UpdateGame(g)
	t.NoteEnded(g)
	return g
}
