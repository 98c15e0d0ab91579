package arena

import (
	"context"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/tools/problem"
)

var (
	mastermind = game.Default(game.Mastermind)
	mild       = game.Default(game.Mild)
	noon       = time.Date(2030, time.March, 9, 12, 0, 0, 0, time.UTC)
)

func TestMain(m *testing.M) {
	status := m.Run()
	pgtest.StopShared()
	os.Exit(status)
}

// world is an arena on a real database and a fake clock.
type world struct {
	*testing.T
	*Arena
	clock    *clockwork.FakeClock
	database store.Config
	limits   Limits
	sessions []*Session
}

// onEachStore runs a test on SQLite and on PostgreSQL.
func onEachStore(t *testing.T, test func(w *world)) { withLimits(t, Limits{}, test) }

func withLimits(t *testing.T, limits Limits, test func(w *world)) {
	t.Parallel()
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			w := &world{T: t, clock: clockwork.NewFakeClockAt(noon), limits: limits}
			w.database = store.Config{Location: engine, File: filepath.Join(t.TempDir(), "test.db"), Clock: w.clock}
			if engine == "postgres" {
				w.database.Location = pgtest.Database(t)
			}
			w.start()
			defer w.shutDown()
			test(w)
		})
	}
}

func (w *world) start() {
	s := must(store.Open(w.Context(), w.database))
	w.Arena = must(Open(w.Context(),
		Config{Store: s, PublicAddress: "play.example:2222", Limits: w.limits, Jobs: AdminJobs}))
}

func (w *world) shutDown() {
	for _, s := range w.sessions {
		s.cancel(problem.New(problem.Shutdown, "stopping"))
		s.Leave()
	}
	w.sessions = nil
	w.Close()
	w.ok(w.store.Close())
}

func (w *world) restart() {
	w.shutDown()
	w.start()
}

func (w *world) try(v Visitor) (*Session, error) {
	s, err := w.Enter(context.Background(), v)
	if err == nil {
		w.sessions = append(w.sessions, s)
	}
	return s, err
}

func keyed(name string) Visitor {
	return Visitor{User: name, Key: "SHA256:" + name, Address: netip.MustParseAddr("127.0.0.1")}
}

func (w *world) enter(name string) *Session { return must(w.try(keyed(name))) }
func (w *world) guest(name string) *Session { return must(w.try(Visitor{User: name})) }

func (w *world) bot(name string) *Session {
	v := keyed(name)
	v.Bot = true
	return must(w.try(v))
}

func (w *world) admin() Admin {
	v := keyed("operator")
	v.Admin, v.OneShot = true, true
	return must(OpenAdmin(must(w.try(v))))
}

// must is for steps that are not under test; a panic gives the line.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) fails(code problem.Code, err error) {
	w.Helper()
	if got := problem.CodeOf(err); got != code {
		w.Fatalf("got %q (%v), want %q", got, err, code)
	}
}

func equal[T comparable](w *world, what string, got, want T) {
	w.Helper()
	if got != want {
		w.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// await waits for a condition that a wake of the session must announce.
func (w *world) await(s *Session, what string, done func() bool) {
	w.Helper()
	for backstop := time.After(30 * time.Second); !done(); {
		select {
		case <-s.Changed():
		case <-backstop:
			w.Fatalf("never woken with: %s", what)
		}
	}
}

// miss is a valid guess that is not the secret.
func miss(secret game.Code) string {
	if secret == "1111" {
		return "2222"
	}
	return "1111"
}

// finish makes a number of wrong guesses, and then the right one if there is a try left.
func (w *world) finish(p *Play, misses int) {
	w.Helper()
	if p.held.Kind == kinds.Daily && p.held.Secret == "" {
		w.ok(w.db.Write(func(t *transaction.Tx) error {
			p.held.Secret = t.DailySecret(p.held.Day, p.held.Rules, codes.Secret(p.held.Rules))
			return nil
		}))
	}
	for range misses {
		w.ok(p.Guess(miss(p.held.Secret)))
	}
	if p.View().Outcome == game.Playing {
		w.ok(p.Guess(string(p.held.Secret)))
	}
}

// playRanked plays one game for each score; 11 is a loss. All have one secret, so that luck decides no rank.
func (w *world) playRanked(s *Session, scores ...int) {
	w.Helper()
	for _, score := range scores {
		w.clock.Advance(time.Second)
		p := must(s.Start(Start{Rules: mastermind}))
		if p.held.Player == 0 {
			p.held.Secret = "3456"
		}
		w.finish(p, score-1)
	}
}

func (w *world) begin(s *Session, misses int) *Play {
	w.Helper()
	p := must(s.Start(Start{Rules: mastermind}))
	for range misses {
		w.ok(p.Guess(miss(p.held.Secret)))
	}
	return p
}

func (w *world) namesOn(key leaderboard.Key) (names string) {
	for _, row := range w.leaderboards.Top(key, 100, 0).Leaderboard.Rows {
		names += row.Name + " "
	}
	return names
}
