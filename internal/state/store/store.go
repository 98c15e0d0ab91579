// Package store holds all SQL: one schema and one set of queries, run on SQLite
// (a file, or in memory) or on PostgreSQL. It decides nothing; callers compose
// the methods of [Tx] inside [Store.Read] and [Store.Write].
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/tools/wake"
)

// queryTimeout bounds a Read or a Write on PostgreSQL. On SQLite, with no network
// to wait for, it bounds only a write's wait for its turn. Neither takes a context,
// because a player who hangs up should not abort a commit that others share.
const queryTimeout = 5 * time.Second

// Config says which store to open.
type Config struct {
	Location string          // "sqlite", "memory" or a postgres:// URL
	File     string          // the database, when Location is "sqlite"
	ReadOnly bool            // read an existing store, of any version, even beside its server
	Clock    clockwork.Clock // nil for the real time; unless fake, corrected by PostgreSQL's
	Log      *slog.Logger    // nil to log nothing
}

// engine is what differs between SQLite and PostgreSQL.
type engine interface {
	read(fn func(*Tx) error) error
	// write returns what fn announced, once that is committed.
	write(fn func(*Tx) error) ([]Change, error)
	// bulk is one transaction that sees one snapshot and takes as long as it needs.
	bulk(ctx context.Context, writable bool, fn func(*Tx) error) error
	name() string
	close() error
}

// Store is an open database. It is safe for concurrent use.
type Store struct {
	engine   engine
	clock    clockwork.Clock
	skew     atomic.Int64 // the database's clock less ours, in nanoseconds
	log      *slog.Logger
	node     string
	follower atomic.Pointer[func([]Change)]
}

// Open opens a store, creating it or bringing its schema up to date. A damaged
// database, or one from a newer version, is refused and left as it is.
func Open(ctx context.Context, config Config) (*Store, error) {
	s := &Store{clock: config.Clock, log: config.Log, node: strings.ToLower(rand.Text()[:8])}
	if s.clock == nil {
		s.clock = clockwork.NewRealClock()
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	var err error
	switch scheme, _, _ := strings.Cut(config.Location, "://"); {
	case config.Location == "sqlite":
		s.engine, err = openSQLiteFile(ctx, s, config)
	case config.Location == "memory":
		s.engine, err = openSQLiteMemory(ctx, s)
	case scheme == "postgres" || scheme == "postgresql":
		s.engine, err = openPostgres(ctx, s, config)
	default:
		// The value is not repeated: a mistyped URL still holds a password.
		err = errors.New("the store must be sqlite, memory or a postgres:// URL")
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Close waits for writes under way and releases the database.
func (s *Store) Close() error { return s.engine.close() }

// Read runs a few short queries. Each sees what was committed before it ran.
// The error is fn's own or a [*Failure], as is that of Write.
func (s *Store) Read(fn func(*Tx) error) error {
	c := &call{fn: fn}
	return c.classify(s.engine.read(c.run))
}

// Write runs fn in a transaction, all or nothing, and hands what fn announced
// to the follower before it returns. After a conflict fn runs again, so it must
// not build on what an earlier run left in its variables.
func (s *Store) Write(fn func(*Tx) error) error {
	c := &call{fn: fn}
	changes, err := s.engine.write(c.run)
	if err == nil {
		s.deliver(changes)
	}
	return c.classify(err)
}

// Snapshot runs a long read against one unchanging view of the database.
func (s *Store) Snapshot(ctx context.Context, fn func(*Tx) error) error {
	return s.engine.bulk(ctx, false, fn)
}

// Ping reports whether the database answers, and is still one to write to.
func (s *Store) Ping() error {
	return s.Read(func(tx *Tx) error {
		tx.exists(`SELECT 1 FROM players LIMIT 1`)
		return nil
	})
}

// Shared reports whether other nodes may be using the same database.
func (s *Store) Shared() bool {
	_, shared := s.engine.(*postgres)
	return shared
}

// Node names this process among those that share the database.
func (s *Store) Node() string { return s.node }

// Now is the time on the database's clock, so that nodes agree on deadlines.
func (s *Store) Now() time.Time {
	return s.clock.Now().Add(time.Duration(s.skew.Load())).UTC().Truncate(time.Microsecond)
}

// At calls fn in its own goroutine once Now has reached the given time. A
// panic in fn is logged.
func (s *Store) At(when time.Time, fn func()) clockwork.Timer {
	return s.clock.AfterFunc(when.Sub(s.Now()), func() { wake.Guard(s.log, "timer", fn) })
}

// Failure is an error of the database itself, such as an outage or a full disk.
// The same Read or Write may work later. Any other error is the caller's own.
type Failure struct{ cause error }

func (f *Failure) Error() string { return f.cause.Error() }

// Unwrap returns the driver's error.
func (f *Failure) Unwrap() error { return f.cause }

// call is one Read or Write. It tells the caller's errors from the database's.
type call struct {
	fn  func(*Tx) error
	own error // what fn last returned, or its panic
}

func (c *call) run(tx *Tx) error {
	err := tx.run(c.fn)
	if tx.err == nil {
		c.own = err
	}
	return err
}

func (c *call) classify(err error) error {
	if err == nil || errors.Is(err, c.own) {
		return err
	}
	return &Failure{err}
}

// Name says which database this is, without any password.
func (s *Store) Name() string { return s.engine.name() }
