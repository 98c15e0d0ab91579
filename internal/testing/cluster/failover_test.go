package cluster

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

// pair is a database on a primary and on its streaming standby.
type pair struct {
	primary, standby     *pgtest.Server
	onPrimary, onStandby string
}

func newPair(t *testing.T) pair {
	p := pair{primary: pgtest.New(t)}
	p.onPrimary = p.primary.Database(t)
	p.standby = p.primary.Standby(t)
	p.onStandby = p.at(p.standby.Address())
	return p
}

// at is the database's URL with these hosts.
func (p pair) at(hosts ...string) string {
	return strings.Replace(p.onPrimary, p.primary.Address(), strings.Join(hosts, ","), 1)
}

func (p pair) awaitReplication(t *testing.T) {
	t.Helper()
	written := queryValue[string](t, p.onPrimary, `SELECT pg_current_wal_lsn()::text`)
	poll.Until(t, "the standby to catch up", func() bool {
		return queryValue[bool](t, p.onStandby, `SELECT pg_last_wal_replay_lsn() >= $1::text::pg_lsn`, written)
	})
}

func (n *node) awaitReadiness(t testing.TB, want int) {
	t.Helper()
	poll.Until(t, n.name+"'s /readyz to be "+http.StatusText(want), func() bool { return n.readiness() == want })
}

// insist repeats a guess for as long as the player is told to try again.
func (s stream) insist(code string) (answer event) {
	s.t.Helper()
	poll.Until(s.t, "a guess to count", func() bool {
		s.Send(code + "\n")
		answer = event{}
		for answer.Event != "feedback" && answer.Event != "error" {
			answer = event{}
			must(s.t, json.Unmarshal([]byte(s.Stdout.Line()), &answer))
		}
		return !answer.Retry
	})
	equal(s.t, "the guess that was answered", answer.Guess, code)
	return answer
}

func TestNodesFollowAFailoverFromASilentPrimary(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	network := startLink(t, p.primary.Address())
	// That timeout alone would outlast every query.
	store := p.at(network.address, p.standby.Address()) + "&connect_timeout=30"
	c := newCluster(t, layout{nodes: 2, database: p.onStandby, store: store})
	game := start(t, c.nodes[0].Player("patient"), hardBoard+" --random")
	id := game.await("start").Game
	game.guess("000000000001")
	crowd := startBots(t, c.proxy.address, 6, 0) // fills the pools with connections to the primary
	crowd.waitForGames(2)
	crowd.stop()
	p.awaitReplication(t)

	network.silent.Store(true)
	p.standby.Promote(t)
	for _, n := range c.nodes {
		n.awaitReadiness(t, http.StatusOK)
		n.Log.WaitFor("reading everything from the database again")
	}
	equal(t, "guesses left, at the first try", game.guess("000000000002").GuessesLeft, 8)

	game.guess(queryValue[string](t, p.onStandby, `SELECT secret FROM games WHERE id = $1`, id))
	other := c.nodes[1].Player("viewer")
	poll.Until(t, "the win to be on the other node", func() bool {
		return len(list[boardRow](t, other, "top "+hardBoard+" --bots")) == 1
	})
}

func TestANodeUsesOnlyAHostThatTakesWrites(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	refusal := apptest.Main("", "serve", "--listen", "127.0.0.1:0", "--data-dir", apptest.DataDir(t), "--store", p.onStandby)
	equal(t, "the status on a standby alone", refusal.Status, 1)
	apptest.WantContains(t, refusal.Stderr, "no host takes writes")

	n := newCluster(t, layout{nodes: 1, database: p.onPrimary, store: p.at(p.standby.Address(), p.primary.Address())}).nodes[0]
	game := start(t, n.Player("patient"), hardBoard+" --random")
	game.guess("000000000001")
	p.awaitReplication(t)
	apptest.WantContains(t, apptest.Main("", "export", "--store", p.onStandby).Stderr, "no host takes writes")
	both := p.at(p.standby.Address(), p.primary.Address())
	apptest.WantContains(t, apptest.Main("", "export", "--store", both).Stdout, "000000000001")

	// A switchover: first there is no primary, though every host answers.
	pgtest.Exec(t, p.onPrimary, `ALTER SYSTEM SET default_transaction_read_only = on`, `SELECT pg_reload_conf()`)
	n.awaitReadiness(t, http.StatusServiceUnavailable)
	game.Send("000000000002\n")
	equal(t, "what a guess gets", game.await("error").Code, "unavailable")

	p.standby.Promote(t)
	n.awaitReadiness(t, http.StatusOK)
	equal(t, "guesses left", game.insist("000000000002").GuessesLeft, 8)
	equal(t, "guesses on the new primary", queryValue[int](t, p.onStandby, `SELECT count(*) FROM moves`), 2)
}
