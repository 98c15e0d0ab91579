//go:build unix

package cluster

import (
	"slices"
	"syscall"
	"testing"

	"codebreaker/internal/testing/poll"
)

func TestARoomOutlivesANodeFrozenWithItsLock(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{nodes: 2})
	frozen, awake := c.nodes[0], c.nodes[1]
	host := start(t, frozen.Player("ann"), "race "+hardBoard)
	opponent := start(t, awake.Player("ben"), "join "+host.await("room").Room)
	host.await("joined")
	host.Send("/start\n")
	host.await("start")
	opponent.await("start")

	// The host's guess takes the room's lock, and then waits for the test's.
	gate := connectDatabase(t, c.database)
	defer gate.Close(t.Context())
	_, err := gate.Exec(t.Context(), `BEGIN; LOCK moves IN SHARE MODE`)
	must(t, err)
	host.Send("000000000001\n")
	poll.Until(t, "the guess to wait", func() bool {
		return queryValue[bool](t, c.database, `SELECT count(*) > 0 FROM pg_locks WHERE relation = 'moves'::regclass AND NOT granted`)
	})
	frozen.Signal(syscall.SIGSTOP)
	defer frozen.Signal(syscall.SIGCONT)
	_, err = syscall.Wait4(frozen.PID, nil, syscall.WUNTRACED, nil) // until every thread has stopped
	must(t, err)
	_, err = gate.Exec(t.Context(), `COMMIT`)
	must(t, err)

	equal(t, "the rival's guesses left", opponent.insist("000000000002").GuessesLeft, 9)
	admin := awake.Connect(c.admin)
	hostIsListed := func() bool {
		return slices.ContainsFunc(list[event](t, admin, "admin who"), func(on event) bool { return on.Name == "ann" })
	}
	poll.Until(t, "the frozen node's players to be left out", func() bool { return !hostIsListed() })

	frozen.Signal(syscall.SIGCONT)
	equal(t, "what the frozen guess gets", host.await("error").Code, "unavailable")
	// PostgreSQL has ended whichever other connections were frozen in a transaction, and a guess may meet one.
	equal(t, "the host's guesses left", host.insist("000000000001").GuessesLeft, 9)
	host.Stdout.WaitFor(`"event":"rival"`)
	poll.Until(t, "the node's players to be listed again", hostIsListed)
}
