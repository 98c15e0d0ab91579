package cluster

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

// wrongClock runs at the real rate.
type wrongClock struct {
	clockwork.Clock
	by time.Duration
}

func (c wrongClock) Now() time.Time                  { return time.Now().Add(c.by) }
func (c wrongClock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }

func TestNodesWithWrongClocksAgreeOnADeadline(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	on := func(by time.Duration) *apptest.Server {
		tuning := app.Tuning{Clock: wrongClock{clockwork.NewRealClock(), by}}
		return apptest.Start(t, apptest.Options{Flags: []string{"--store", database}, Tuning: tuning})
	}
	slow, fast := on(-30*time.Hour), on(30*time.Hour)

	// By its own clock the fast node would find the room expired, and the round over.
	host := start(t, slow.Player("ann"), "race "+hardBoard+" --time 10m")
	opponent := start(t, fast.Player("ben"), "join "+host.await("room").Room)
	host.await("joined")
	host.Send("/start\n")
	opponent.await("start")
	opponent.guess("000000000001")

	// And by its own the slow node would let this round run for two days more.
	host = start(t, fast.Player("cat"), "race "+hardBoard+" --time 2s")
	room := host.await("room").Room
	opponent = start(t, slow.Player("dan"), "join "+room)
	host.await("joined")
	host.Send("/start\n")
	poll.Until(t, "the round to start", func() bool {
		return queryValue[bool](t, database, `SELECT count(*) > 0 FROM rounds WHERE room = $1`, room)
	})
	fast.Stop()
	opponent.await("results")
	wantEndedAtDeadline(t, database, room)
}

func TestARoundEndsOnEveryNodeAtItsDeadline(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{})
	host := start(t, c.nodes[0].Player("ann"), "race "+hardBoard+" --time 2s")
	room, racers := host.await("room").Room, []stream{host}
	for _, n := range c.nodes[1:] {
		racers = append(racers, start(t, n.Player("on-"+n.name), "join "+room))
		host.await("joined")
	}
	host.Send("/start\n")
	for _, racer := range racers {
		equal(t, "entrants in the results", len(racer.await("results").Standings), len(racers))
	}
	wantEndedAtDeadline(t, c.database, room)
}

// wantEndedAtDeadline also checks, by the database's clock, that it was not early.
func wantEndedAtDeadline(t *testing.T, database, room string) {
	t.Helper()
	equal(t, "the round ended at its deadline, which has just passed", queryValue[bool](t, database, `SELECT ended_at = deadline
		AND extract(epoch FROM now()) - deadline / 1e6 BETWEEN -0.5 AND 120 FROM rounds WHERE room = $1`, room), true)
}
