// Package arenatest runs a feature's tests in an arena, on a real database and a fake clock.
package arenatest

import (
	"context"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/arena"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/tools/problem"
)

// Jobs are the kinds of long job of the feature under test. Set them in TestMain.
var Jobs jobs.Kinds

// Main is the body of a TestMain.
func Main(m *testing.M) {
	status := m.Run()
	pgtest.StopShared()
	os.Exit(status)
}

// World is one test's arena.
type World struct {
	*testing.T
	Clock *clockwork.FakeClock
	Arena *arena.Arena

	database store.Config
	store    *store.Store
	sessions []*arena.Session
}

// OnEachStore runs a test on SQLite and on PostgreSQL.
func OnEachStore(t *testing.T, test func(w *World)) {
	t.Parallel()
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			w := &World{T: t, Clock: clockwork.NewFakeClockAt(time.Date(2030, time.March, 9, 12, 0, 0, 0, time.UTC))}
			w.database = store.Config{Location: engine, File: filepath.Join(t.TempDir(), "test.db"), Clock: w.Clock}
			if engine == "postgres" {
				w.database.Location = pgtest.Database(t)
			}
			w.start()
			defer w.stop()
			test(w)
		})
	}
}

func (w *World) start() {
	w.store = Must(store.Open(w.Context(), w.database))
	w.Arena = Must(arena.Open(w.Context(), arena.Config{
		Store: w.store, Jobs: Jobs, PublicAddress: "play.example:2222",
	}))
}

func (w *World) stop() {
	for _, s := range w.sessions {
		s.Leave()
	}
	w.sessions = nil
	w.Arena.Close()
	w.OK(w.store.Close())
}

// Restart ends every session, and opens the database again.
func (w *World) Restart() {
	w.stop()
	w.start()
}

// Export is all that is stored.
func (w *World) Export() string {
	var out strings.Builder
	w.OK(w.store.Export(w.Context(), &out, func(int) {}))
	return out.String()
}

// Keyed is a visitor on loopback, with a key of their own.
func Keyed(name string) arena.Visitor {
	return arena.Visitor{User: name, Key: "SHA256:" + name, Address: netip.MustParseAddr("127.0.0.1")}
}

// Try begins a session, which ends with the test.
func (w *World) Try(v arena.Visitor) (*arena.Session, error) {
	s, err := w.Arena.Enter(context.Background(), v)
	if err == nil {
		w.sessions = append(w.sessions, s)
	}
	return s, err
}

// Enter begins a session for Keyed(name).
func (w *World) Enter(name string) *arena.Session { return Must(w.Try(Keyed(name))) }

// Must is for steps that are not under test; a panic gives the line.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ErrorOf drops a call's value.
func ErrorOf[T any](_ T, err error) error { return err }

// OK fails the test on an error.
func (w *World) OK(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// Fails wants an error with this code.
func (w *World) Fails(code problem.Code, err error) {
	w.Helper()
	if got := problem.CodeOf(err); got != code {
		w.Fatalf("got %q (%v), want %q", got, err, code)
	}
}

// Equal wants two values of one comparable type to be the same.
func Equal[T comparable](w *World, what string, got, want T) {
	w.Helper()
	if got != want {
		w.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}
