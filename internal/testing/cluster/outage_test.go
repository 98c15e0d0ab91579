package cluster

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/arena"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

func TestCodesTriedInAnOutageAreNotWrongTries(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	server := apptest.Start(t, apptest.Options{
		Flags:  []string{"--store", database},
		Tuning: app.Tuning{Limits: arena.Limits{WrongSignIns: 1, WrongRoomCodes: 1}},
	})
	host := start(t, server.Guest("host"), "race")
	room := host.await("room").Room
	code := host.guestCode()
	visitor := server.Player("visitor")

	// One table at a time, so that each request gets as far as its code.
	for table, command := range map[string]string{"players": "whoami --as " + code, "rooms": "results " + room} {
		pgtest.Exec(t, database, `ALTER TABLE `+table+` RENAME TO away`)
		for range 3 {
			apptest.WantContains(t, visitor.Run(command+" --json", "").Stdout, `"code":"unavailable"`)
		}
		pgtest.Exec(t, database, `ALTER TABLE away RENAME TO `+table)
		visitor.Output(command)
	}
}

func TestAFailingHeartbeatIsLoggedOncePerOutage(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	server := apptest.Start(t, apptest.Options{Flags: []string{"--store", database}})
	// A sequence counts even the transactions that are rolled back.
	pgtest.Exec(t, database, `CREATE SEQUENCE beats`)
	for outage := 1; outage <= 2; outage++ {
		pgtest.Exec(t, database, `ALTER TABLE nodes ADD CONSTRAINT broken CHECK (nextval('beats') < 0) NOT VALID`)
		poll.Until(t, "two more failed beats", func() bool {
			return queryValue[int](t, database, `SELECT last_value FROM beats`) >= 2*outage
		})
		pgtest.Exec(t, database, `ALTER TABLE nodes DROP CONSTRAINT broken`)
		server.Log.Next("the heartbeat works again")
		equal(t, "warnings", strings.Count(server.Log.String(), "the heartbeat failed"), outage)
	}
}

func TestALoneServerDoesNotStoreIntoNothing(t *testing.T) {
	t.Parallel()
	const file = "codebreaker.db"
	for name, test := range map[string]struct {
		harm     func(dir string) error
		undo     func(dir string) error
		survives bool // the first guess is there after a restart
	}{
		"directory removed": {harm: os.RemoveAll},
		"file removed":      {harm: func(dir string) error { return os.Remove(filepath.Join(dir, file)) }},
		"log removed":       {harm: func(dir string) error { return os.Remove(filepath.Join(dir, file+"-wal")) }, survives: true},
		"file replaced": {harm: func(dir string) error {
			return os.Rename(apptest.WriteFile(t, "backup", ""), filepath.Join(dir, file))
		}},
		"directory renamed": {
			harm: func(dir string) error { return os.Rename(dir, dir+".old") },
			undo: func(dir string) error { return os.Rename(dir+".old", dir) }, survives: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := apptest.Start(t, apptest.Options{Flags: []string{"--metrics-listen", "127.0.0.1:0"}})
			n, player := node{Server: server}, server.Player("alice")
			game := start(t, player, hardBoard+" --random")
			game.guess("000000000001")
			stored := "000000000001"

			must(t, test.harm(server.DataDir))
			equal(t, "/readyz", n.readiness(), http.StatusServiceUnavailable)
			game.Send("000000000002\n")
			equal(t, "what a guess gets", game.await("error").Code, "unavailable")
			server.Log.WaitFor("removed, moved or replaced")

			if test.undo != nil {
				must(t, test.undo(server.DataDir))
				equal(t, "/readyz", n.readiness(), http.StatusOK)
				equal(t, "guesses left", game.guess("000000000002").GuessesLeft, 8)
				stored += " 000000000002"
			}
			if test.survives {
				resumed := start(t, server.Restart().Connect(player.Login), "resume")
				equal(t, "the rows after a restart", resumed.await("start").historyGuesses(), stored)
			}
		})
	}
}
