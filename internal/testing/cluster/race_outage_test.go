package cluster

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

const shortRound = 8 * time.Second

// startShortRace has one racer on each server. It returns a time by which the deadline has passed.
func startShortRace(t *testing.T, servers ...*apptest.Server) (room string, racers []stream, overdue time.Time) {
	host := start(t, servers[0].Player("host"), "race "+hardBoard+" --time "+shortRound.String())
	room, racers = host.await("room").Room, []stream{host}
	for _, server := range servers[1:] {
		racers = append(racers, start(t, server.Player("racer"), "join "+room))
		host.await("joined")
	}
	host.Send("/start\n")
	for _, racer := range racers {
		racer.await("start")
	}
	return room, racers, time.Now().Add(shortRound)
}

func awaitTime(t *testing.T, when time.Time) {
	poll.Until(t, "the round's own time to run out", func() bool { return time.Now().After(when) })
}

// playOutTheRound wants each racer told once of more time, and able to use it.
func playOutTheRound(t *testing.T, racers []stream) {
	for _, racer := range racers {
		racer.await("extended")
		racer.guess("000000000001")
	}
	for _, racer := range racers {
		racer.await("results")
		equal(t, "extensions", strings.Count(racer.Stdout.String(), `"event":"extended"`), 1)
	}
}

func TestARaceGetsBackTheTimeThatPostgreSQLWasDown(t *testing.T) {
	t.Parallel()
	postgres := pgtest.New(t)
	database := postgres.Database(t)
	options := apptest.Options{Flags: []string{"--store", database}}
	room, racers, overdue := startShortRace(t, apptest.Start(t, options), apptest.Start(t, options), apptest.Start(t, options))

	before := time.Now()
	postgres.Stop(t, "immediate")
	awaitTime(t, overdue)
	postgres.Start(t)
	// This node has seen no failure, and may well be the first to reach the database.
	apptest.Start(t, options).Player("onlooker").Output("results " + room)
	longest := time.Since(before) + 2*time.Second // an outage counts from the last write before it

	playOutTheRound(t, racers)
	given := time.Duration(queryValue[int64](t, database, `SELECT deadline - started_at FROM rounds`))*time.Microsecond - shortRound
	if given > longest {
		t.Errorf("an outage of at most %v gave back %v", longest, given)
	}
}

func TestARaceGetsBackTheTimeThatEveryNodeWasStopped(t *testing.T) {
	t.Parallel()
	for _, engine := range []string{"sqlite", "postgres"} {
		for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
			t.Run(engine+" "+signal.String(), func(t *testing.T) {
				t.Parallel()
				store := engine
				if engine == "postgres" {
					store = pgtest.Database(t)
				}
				server := apptest.StartBinary(t, apptest.Options{Flags: []string{"--store", store}})
				host := server.Player("host")
				race := start(t, host, "race "+hardBoard+" --time "+shortRound.String())
				room := race.await("room").Room
				race.Send("/start\n")
				race.await("start")
				overdue := time.Now().Add(shortRound)
				server.Signal(signal)
				server.Wait()
				awaitTime(t, overdue)

				server = server.Restart()
				start(t, server.Connect(host.Login), "join "+room).guess("000000000001")
				server.Log.WaitFor("gave back the time of an outage")
			})
		}
	}
}

func TestARaceGetsBackTheTimeThatSQLiteWasLocked(t *testing.T) {
	t.Parallel()
	server := apptest.StartBinary(t, apptest.Options{})
	_, racers, overdue := startShortRace(t, server, server)

	other, err := sql.Open("sqlite", filepath.Join(server.DataDir, "codebreaker.db")+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	must(t, err)
	lock, err := other.Begin()
	must(t, err)
	awaitTime(t, overdue)
	must(t, errors.Join(lock.Rollback(), other.Close()))

	playOutTheRound(t, racers)
	server.Log.WaitFor("gave back the time of an outage")
}
