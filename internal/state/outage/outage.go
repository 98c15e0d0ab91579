// Package outage gives rounds on a shared clock back the time in which no node
// could write, because writes failed or hung, or every node was stopped.
//
// While such a round is on, every node writes a check each second. So a failure
// of one node, or of one player's request, leaves no gap.
package outage

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/wake"
)

const (
	// CheckEvery is how often Run checks.
	CheckEvery     = time.Second
	shortestOutage = 2 * CheckEvery
)

// Monitor is what this node knows of the store's writes. All of them go through it.
type Monitor struct {
	store *store.Store
	log   *slog.Logger

	failed     atomic.Bool  // one has, or has hung, and endOutage has not committed since
	lastCommit atomic.Int64 // in microseconds; or the node's start, if no round was on then
	lastIdle   atomic.Int64 // when no round was on, so that rooms that expired before are not read again

	// No round begins without news of its room, so a node that has found none on
	// looks again only after such news. The node's start counts as some.
	roomNews atomic.Int64
	idleNews atomic.Int64 // what roomNews was when no round was on
}

// NewMonitor is for a node that starts. If a round is on, it acts as after a failed
// write, so its first write gives back the time since any node's last check.
func NewMonitor(db *store.Store, log *slog.Logger) (*Monitor, error) {
	m := &Monitor{store: db, log: log}
	err := db.Read(func(tx *store.Tx) error {
		m.failed.Store(tx.AnyRoundOnSince(tx.LastWriteCheck()))
		return nil
	})
	if m.failed.Load() {
		m.Check()
	} else {
		m.lastCommit.Store(db.Now().UnixMicro())
	}
	m.roomNews.Store(1)
	return m, err
}

// NoteChanges must get all that the store announces.
func (m *Monitor) NoteChanges(changes []store.Change) {
	for _, change := range changes {
		switch change.Topic {
		case store.RoomChanged, store.DeadlinesMoved, store.AnythingChanged:
			m.roomNews.Add(1)
		case store.TouchLost: // another node may have begun a round just before
			m.failed.Store(true)
		}
	}
}

// Suspected reports whether a write has failed or hung, and no later one has settled the time lost.
func (m *Monitor) Suspected() bool { return m.failed.Load() }

// Write is the store's Write. After a failure it commits endOutage first, so
// that whoever looks first finds the deadlines moved.
func (m *Monitor) Write(fn func(*store.Tx) error) error {
	for {
		var recovering bool
		var lost time.Duration
		var rounds int
		var began time.Time
		err := m.store.Write(func(tx *store.Tx) error {
			began = tx.Now() // the commit may hang
			// Asked here, since a write may have been waiting since before the failure.
			if recovering = m.failed.Load(); !recovering {
				return fn(tx)
			}
			lost, rounds = m.endOutage(tx)
			return nil
		})
		if err != nil {
			m.noteFailure(err)
			return err
		}
		m.lastCommit.Store(laterOf(began, &m.lastCommit).UnixMicro())
		if !recovering {
			return nil
		}
		m.failed.Store(false)
		if rounds > 0 {
			m.log.Info("gave back the time of an outage",
				"outage", lost.Round(time.Millisecond).String(), "rounds", rounds)
		}
	}
}

func (m *Monitor) noteFailure(err error) {
	if _, failed := errors.AsType[*store.Failure](err); failed {
		m.failed.Store(true)
	}
}

// endOutage moves the deadlines, if there was one. Its own check closes the gap,
// so another node that has waited for the same rooms' locks finds nothing to give.
func (m *Monitor) endOutage(tx *store.Tx) (lost time.Duration, rounds int) {
	var began time.Time
	gap := func() bool {
		began = laterOf(tx.LastWriteCheck(), &m.lastCommit)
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
	tx.PassWriteCheck(m.store.Node())
	return lost, rounds
}

// Run notices an outage, and its end, even if nobody makes a guess.
func (m *Monitor) Run(ctx context.Context) {
	for wake.After(ctx, CheckEvery) {
		m.Check()
	}
	if !m.failed.Load() {
		m.Check() // a stop counts from here
	}
}

func laterOf(t time.Time, micros *atomic.Int64) time.Time {
	if other := time.UnixMicro(micros.Load()); other.After(t) {
		return other
	}
	return t
}

// Check writes a check if a round is on. It makes no query on an idle server, and
// logs no failure: that would be a line each second.
func (m *Monitor) Check() {
	var needed bool
	if news := m.roomNews.Load(); news != m.idleNews.Load() && !m.failed.Load() {
		m.noteFailure(m.store.Read(func(tx *store.Tx) error {
			needed = tx.AnyRoundOnSince(laterOf(tx.LastWriteCheck(), &m.lastIdle))
			if !needed {
				m.lastIdle.Store(tx.Now().UnixMicro())
				m.idleNews.Store(news)
			}
			return nil
		}))
	}
	if needed || m.failed.Load() {
		hung := time.AfterFunc(shortestOutage, func() { m.failed.Store(true) })
		defer hung.Stop()
		_ = m.Write(func(tx *store.Tx) error {
			tx.PassWriteCheck(m.store.Node())
			return nil
		})
	}
}
