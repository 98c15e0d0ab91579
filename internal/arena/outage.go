package arena

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/wake"
)

// An outage is a time in which no node could write, because writes failed or hung, or every node was stopped.
// Rounds on a shared clock get it back. While one is on, every node writes a check
// each second, so a failure of one node, or of one player's request, leaves no gap.

const (
	writeCheckEvery = time.Second
	shortestOutage  = 2 * writeCheckEvery
)

// writeHealth is what this node knows of the store's writes.
type writeHealth struct {
	failed     atomic.Bool // one has, or has hung, and endOutage has not committed since
	underWay   atomic.Int32
	lastCommit atomic.Int64 // in microseconds; or the node's start, if no round was on then
	lastIdle   atomic.Int64 // when no round was on, so that rooms that expired before are not read again

	// No round begins without news of its room, so a node that has found none on
	// looks again only after such news. The node's start counts as some.
	roomNews atomic.Int64
	idleNews atomic.Int64 // what roomNews was when no round was on
}

func (h *writeHealth) hear(changes []store.Change) {
	for _, change := range changes {
		switch change.Topic {
		case store.RoomChanged, store.DeadlinesMoved, store.AnythingChanged:
			h.roomNews.Add(1)
		case store.TouchLost: // another node may have begun a round just before
			h.failed.Store(true)
		}
	}
}

// transact is the store's Write. After a failure it commits endOutage first, so
// that whoever looks first finds the deadlines moved.
func (a *Arena) transact(fn func(*store.Tx) error) error {
	a.writes.underWay.Add(1)
	defer a.writes.underWay.Add(-1)
	for {
		var recovering bool
		var lost time.Duration
		var rounds int
		var began time.Time
		err := a.store.Write(func(tx *store.Tx) error {
			began = tx.Now() // the commit may hang
			// Asked here, since a write may have been waiting since before the failure.
			if recovering = a.writes.failed.Load(); !recovering {
				return fn(tx)
			}
			lost, rounds = a.endOutage(tx)
			return nil
		})
		if err != nil {
			a.noteFailure(err)
			return err
		}
		a.writes.lastCommit.Store(laterOf(began, &a.writes.lastCommit).UnixMicro())
		if !recovering {
			return nil
		}
		a.writes.failed.Store(false)
		if rounds > 0 {
			a.log.Info("gave back the time of an outage", "outage", lost.Round(time.Millisecond).String(), "rounds", rounds)
		}
	}
}

func (a *Arena) noteFailure(err error) {
	if _, failed := errors.AsType[*store.Failure](err); failed {
		a.writes.failed.Store(true)
	}
}

// endOutage moves the deadlines, if there was one. Its own check closes the gap,
// so another node that has waited for the same rooms' locks finds nothing to give.
func (a *Arena) endOutage(tx *store.Tx) (lost time.Duration, rounds int) {
	var began time.Time
	gap := func() bool {
		began = laterOf(tx.LastWriteCheck(), &a.writes.lastCommit)
		if first := tx.FirstRoundOnSince(began); first.After(began) { // no check was due before it
			began = first
		}
		return tx.Now().Sub(began) >= shortestOutage
	}
	if gap() {
		tx.LockRoundsOnSince(began)
		if gap() {
			lost, rounds = tx.Now().Sub(began), tx.ExtendRoundsOnSince(began)
		}
	}
	tx.PassWriteCheck(a.store.Node())
	return lost, rounds
}

// checkWrites notices an outage, and its end, even if nobody makes a guess.
func (a *Arena) checkWrites(ctx context.Context) {
	for wake.After(ctx, writeCheckEvery) {
		a.checkWrite()
	}
	if !a.writes.failed.Load() {
		a.checkWrite() // a stop counts from here
	}
}

func laterOf(t time.Time, micros *atomic.Int64) time.Time {
	if other := time.UnixMicro(micros.Load()); other.After(t) {
		return other
	}
	return t
}

// checkWrite makes no query on an idle server, and logs no failure: that would be a line each second.
func (a *Arena) checkWrite() {
	var needed bool
	if news := a.writes.roomNews.Load(); news != a.writes.idleNews.Load() && !a.writes.failed.Load() {
		a.noteFailure(a.store.Read(func(tx *store.Tx) error {
			needed = tx.AnyRoundOnSince(laterOf(tx.LastWriteCheck(), &a.writes.lastIdle))
			if !needed {
				a.writes.lastIdle.Store(tx.Now().UnixMicro())
				a.writes.idleNews.Store(news)
			}
			return nil
		}))
	}
	if needed || a.writes.failed.Load() {
		hung := time.AfterFunc(shortestOutage, func() { a.writes.failed.Store(true) })
		defer hung.Stop()
		_ = a.transact(func(tx *store.Tx) error {
			tx.PassWriteCheck(a.store.Node())
			return nil
		})
	}
}

// giveBackStop is for a node that starts. If a round is on, it acts as after a failed
// write, so its first write gives back the time since any node's last check.
func (a *Arena) giveBackStop() error {
	roundOn, err := fetch(a, func(tx *store.Tx) bool { return tx.AnyRoundOnSince(tx.LastWriteCheck()) })
	if !roundOn {
		a.writes.lastCommit.Store(a.store.Now().UnixMicro())
		return err
	}
	a.writes.failed.Store(true)
	a.checkWrite()
	return nil
}
