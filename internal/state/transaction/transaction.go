// Package transaction runs the reads and writes of everything above the store. It
// times them, turns a failure of the store into an error that a player may see,
// and reports the games that a write has ended once it has committed.
package transaction

import (
	"errors"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"codebreaker/internal/state/outage"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

// ErrUnavailable is what a player learns of any failure of the store.
var ErrUnavailable = problem.New(problem.Unavailable,
	"the server cannot use its database right now, so that did not count; try again in a moment")

// Only a few writes other than moves are at the store at once. A burst of them
// then waits here, and a move never has more than these few ahead of it.
const (
	otherWritesAtOnce = 4
	longestWait       = 2 * time.Second // after this a write goes ahead, so that a store that hangs still fails it soon
)

// Meter receives measurements. No argument ever holds a client's text.
type Meter interface {
	GameEnded(kind, variant, outcome string)
	StoreTook(operation string, took time.Duration, failed bool) // "read" or "write"
}

// Runner runs transactions on one store.
type Runner struct {
	store       *store.Store
	outages     *outage.Monitor
	log         *slog.Logger
	meter       Meter
	otherWrites chan struct{}  // holds one value for each that is under way
	failureLog  rate.Sometimes // a store that fails does so for every player and room at once
}

// NewRunner returns a Runner whose writes go through the monitor.
func NewRunner(db *store.Store, outages *outage.Monitor, log *slog.Logger, meter Meter) *Runner {
	return &Runner{
		store: db, outages: outages, log: log, meter: meter,
		otherWrites: make(chan struct{}, otherWritesAtOnce), failureLog: rate.Sometimes{Interval: time.Second},
	}
}

// Tx is a write under way.
type Tx struct {
	*store.Tx
	// Actor is the player who acts, locked. Its ID is 0 until it is stored, and
	// in a write that the server makes by itself.
	Actor store.Player

	ended []store.Game
}

// NoteEnded has a game that this write ends counted and logged after the commit.
func (t *Tx) NoteEnded(g store.Game) { t.ended = append(t.ended, g) }

// Read runs a few short queries.
func (r *Runner) Read(fn func(*store.Tx) error) error {
	began := time.Now()
	return r.playerError("read", began, r.store.Read(fn))
}

// Fetch is Read, for queries that give one value and refuse nothing.
func Fetch[T any](r *Runner, query func(*store.Tx) T) (value T, err error) {
	err = r.Read(func(tx *store.Tx) error {
		value = query(tx)
		return nil
	})
	return value, err
}

// Write runs fn in a transaction. After a conflict, fn runs again.
func (r *Runner) Write(fn func(*Tx) error) error {
	select {
	case r.otherWrites <- struct{}{}:
		defer func() { <-r.otherWrites }()
	case <-time.After(longestWait):
	}
	return r.WriteMove(fn)
}

// WriteMove is Write for a player's move, which goes ahead of other writes.
func (r *Runner) WriteMove(fn func(*Tx) error) error {
	began := time.Now()
	var t Tx
	err := r.outages.Write(func(tx *store.Tx) error {
		t = Tx{Tx: tx}
		return fn(&t)
	})
	if err == nil {
		r.reportEnded(&t)
	}
	return r.playerError("write", began, err)
}

// Update is Write, for a change that refuses nothing.
func (r *Runner) Update(change func(*Tx)) error {
	return r.Write(func(t *Tx) error {
		change(t)
		return nil
	})
}

// playerError passes on a refusal. It logs a failure of the store, or a bug in
// the transaction, and returns what a player may know of it.
func (r *Runner) playerError(operation string, began time.Time, err error) error {
	_, failed := errors.AsType[*store.Failure](err)
	r.meter.StoreTook(operation, time.Since(began), failed)
	switch {
	case failed:
		r.failureLog.Do(func() { r.log.Error("the store failed", "operation", operation, "error", err) })
		return ErrUnavailable
	case problem.CodeOf(err) == problem.Internal:
		r.log.Error("a transaction has a bug", "operation", operation, "error", err)
	}
	return err
}

func (r *Runner) reportEnded(t *Tx) {
	for _, g := range t.ended {
		r.meter.GameEnded(string(g.Kind), string(g.Rules.Variant), string(g.Outcome))
		attributes := []any{"game", g.ID, "kind", string(g.Kind), "variant", string(g.Rules.Variant),
			"ranked", g.Ranked, "bot", g.Bot, "outcome", string(g.Outcome), "guesses", len(g.Guesses),
			"player", g.Player}
		if g.Player == t.Actor.ID {
			attributes = append(attributes, "name", t.Actor.Name)
		}
		r.log.Info("game ended", attributes...)
	}
}
