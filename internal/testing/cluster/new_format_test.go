//go:build unix

package cluster

import (
	"fmt"
	"syscall"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

// oldSite is a database with one node of the previous release.
type oldSite struct {
	t        *testing.T
	database string
	store    string // the nodes' way to it
	old      *apptest.Server
	ann      apptest.Login
}

func TestANewFormatWaitsForOlderNodes(t *testing.T) {
	t.Parallel()
	previous := apptest.PreviousBinary(t)
	run := func(name string, pooled bool, test func(*testing.T, oldSite)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := oldSite{t: t, database: pgtest.Database(t), ann: newLogin("ann")}
			if s.store = s.database; pooled {
				s.store = pgtest.Pooler(t, s.database) + "&default_query_exec_mode=exec"
			}
			s.old = apptest.StartBinary(t, apptest.Options{Program: previous, Flags: []string{"--store", s.store}})
			test(t, s)
		})
	}

	for _, pooled := range []bool{false, true} {
		run(fmt.Sprint("players playing, pooled ", pooled), pooled, func(t *testing.T, s oldSite) {
			s.wantRefusal() // while it is idle, and has only just started
			crowd := startBots(t, s.old.Addr, 3, testPause)
			crowd.waitForGames(1)
			s.wantRefusal()
			crowd.waitForGames(1)
			crowd.stop()
			equal(t, "what the players were told", crowd.told("unavailable"), "")
			const top = "top " + botBoard + " --bots --skill --json"
			board := s.old.Player("fan").Output(top)
			s.old.Stop()

			c := newCluster(t, layout{nodes: 2, database: s.database, store: s.store})
			c.audit(crowd)
			equal(t, "the skill board", c.nodes[0].Player("fan").Output(top), board)
			late := s.serve(previous)
			equal(t, "the status of an old node that starts now", late.Status, 1)
			apptest.WantContains(t, late.Stderr, "from a newer codebreaker")
		})
	}

	run("frozen, then killed", false, func(t *testing.T, s oldSite) {
		game := start(t, s.old.Connect(s.ann), hardBoard+" --random")
		game.guess("000000000001")
		s.old.Signal(syscall.SIGSTOP)
		defer s.old.Signal(syscall.SIGCONT)
		s.wantRefusal()
		s.old.Signal(syscall.SIGKILL)
		s.old.Wait()
		s.wantResumed(s.startNew())
	})

	// Nothing tells this node from one that has crashed.
	run("frozen behind a pooler", true, func(t *testing.T, s oldSite) {
		game := start(t, s.old.Connect(s.ann), hardBoard+" --random")
		game.guess("000000000001")
		s.old.Signal(syscall.SIGSTOP)
		defer s.old.Signal(syscall.SIGCONT)
		upgraded := s.startNew()
		s.old.Signal(syscall.SIGCONT)
		game.Send("000000000002\n")
		equal(t, "what a guess on the woken node gets", game.await("error").Code, "unavailable")
		s.wantResumed(upgraded)
	})
}

// serve runs a node that is expected to exit by itself.
func (s oldSite) serve(program string) apptest.Result {
	s.t.Helper()
	return apptest.Finish(s.t, apptest.Command(s.t, program,
		"serve", "--listen", "127.0.0.1:0", "--data-dir", apptest.DataDir(s.t), "--store", s.store), "")
}

func (s oldSite) startNew() *apptest.Server {
	return apptest.StartBinary(s.t, apptest.Options{Flags: []string{"--store", s.store}})
}

func (s oldSite) wantRefusal() {
	s.t.Helper()
	const schema = `SELECT (SELECT max(version_id) FROM schema_versions) || string_agg(table_name || column_name, ' '
		ORDER BY table_name, column_name) FROM information_schema.columns WHERE table_schema = 'public'`
	before := queryValue[string](s.t, s.database, schema)
	result := s.serve(apptest.Binary(s.t))
	equal(s.t, "the new node's status, with "+result.Stderr, result.Status, 1)
	apptest.WantContains(s.t, result.Stderr, "an older codebreaker is still using it", "stop every older node")
	equal(s.t, "the schema", queryValue[string](s.t, s.database, schema), before)
}

func (s oldSite) wantResumed(on *apptest.Server) {
	s.t.Helper()
	resumed := start(s.t, on.Connect(s.ann), "resume")
	equal(s.t, "the rows after the upgrade", resumed.await("start").historyGuesses(), "000000000001")
	resumed.guess("000000000003")
}
