package arena

import (
	"errors"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

var errUnavailable = problem.New(problem.Unavailable,
	"the server cannot use its database right now, so that did not count; try again in a moment")

// txn is a write under way, and what to report once it has committed.
type txn struct {
	*store.Tx
	arena *Arena
	// player is who acts, locked; its ID is 0 until it is stored. It is unset
	// in a write that the arena makes by itself.
	player   store.Player
	forecast forecast // the acting session's
	ended    []store.Game
}

func (a *Arena) read(fn func(*store.Tx) error) error {
	began := time.Now()
	return a.classifyStoreError("read", began, a.store.Read(fn))
}

// fetch is read, for queries that give one value and refuse nothing.
func fetch[T any](a transactor, query func(*store.Tx) T) (value T, err error) {
	err = a.read(func(tx *store.Tx) error {
		value = query(tx)
		return nil
	})
	return value, err
}

// update is write, for a change that refuses nothing.
func (a *Arena) update(change func(*txn)) error {
	return a.write(func(t *txn) error {
		change(t)
		return nil
	})
}

// write runs fn in a transaction. After a conflict, fn runs again.
func (a *Arena) write(fn func(*txn) error) error {
	began := time.Now()
	var t txn
	err := a.transact(func(tx *store.Tx) error {
		t = txn{Tx: tx, arena: a}
		return fn(&t)
	})
	if err == nil {
		t.reportEnded()
	}
	return a.classifyStoreError("write", began, err)
}

// classifyStoreError passes on a refusal. It logs a failure of the store, or a
// bug in the transaction, and returns what a player may know of it.
func (a *Arena) classifyStoreError(operation string, began time.Time, err error) error {
	_, failed := errors.AsType[*store.Failure](err)
	a.meter.StoreTook(operation, time.Since(began), failed)
	switch {
	case failed:
		a.failureLog.Do(func() { a.log.Error("the store failed", "operation", operation, "error", err) })
		return errUnavailable
	case problem.CodeOf(err) == problem.Internal:
		a.log.Error("a transaction has a bug", "operation", operation, "error", err)
	}
	return err
}

func (t *txn) reportEnded() {
	for _, g := range t.ended {
		t.arena.meter.GameEnded(string(g.Kind), string(g.Rules.Variant), string(g.Outcome))
		attributes := []any{"game", g.ID, "kind", string(g.Kind), "variant", string(g.Rules.Variant), "ranked", g.Ranked,
			"bot", g.Bot, "outcome", string(g.Outcome), "guesses", len(g.Guesses), "player", g.Player}
		if g.Player == t.player.ID {
			attributes = append(attributes, "name", t.player.Name)
		}
		t.arena.log.Info("game ended", attributes...)
	}
}
