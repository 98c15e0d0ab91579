package cluster

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

// oddDatabase has every default that we depend on set the other way.
func oddDatabase(t *testing.T) string {
	database := pgtest.Database(t, pgtest.Turkish)
	name := queryValue[string](t, database, `SELECT current_database()::text`)
	for _, setting := range []string{
		`default_transaction_isolation = 'serializable'`, `synchronous_commit = off`, `client_encoding = 'LATIN1'`,
		`DateStyle = 'German'`, `TimeZone = 'Asia/Kathmandu'`, `standard_conforming_strings = off`,
	} {
		pgtest.Exec(t, database, `ALTER DATABASE `+name+` SET `+setting)
	}
	return database
}

func TestTheDatabasesOwnDefaultsChangeNothing(t *testing.T) {
	t.Parallel()
	database := oddDatabase(t)
	checkDefaults(newCluster(t, layout{nodes: 2, database: database}))
}

func TestNodesWorkBehindATransactionPooler(t *testing.T) {
	t.Parallel()
	database := oddDatabase(t)
	c := newCluster(t, layout{database: database, store: pgtest.Pooler(t, database) + "&default_query_exec_mode=exec"})
	for _, n := range c.nodes {
		n.Server = n.Restart() // meets the server connections that its first run used
	}
	checkAdmin(c)
	checkRace(c, func(*race) {})
	checkDefaults(c)
}

func TestAPoolerWithoutItsOptionIsNamed(t *testing.T) {
	t.Parallel()
	pooled := pgtest.Pooler(t, pgtest.Database(t))
	apptest.Start(t, apptest.Options{Flags: []string{"--store", pooled + "&default_query_exec_mode=exec"}}).Stop()
	poll.Until(t, "a prepared statement to be met again", func() bool {
		return strings.Contains(apptest.Main("", "export", "--store", pooled).Stderr, "add default_query_exec_mode=exec")
	})
}

func checkDefaults(c *cluster) {
	t := c.t
	pgtest.Exec(t, c.database, `ALTER TABLE moves ADD CHECK (current_setting('synchronous_commit') <> 'off') NOT VALID`)

	c.nodes[0].Player("first").Output("name Ivan")
	apptest.WantContains(t, c.nodes[1].Player("second").Run("name ivan", "").Stderr, "is taken")

	// Everyone guesses at once, and so waits for the room's lock.
	const guesses = 6
	host := start(t, c.nodes[0].Player("host"), "race "+hardBoard+" --name Мария")
	room, racers := host.await("room").Room, []stream{host}
	for i := range 5 {
		racers = append(racers, start(t, c.nodes[i%2].Player(fmt.Sprint("racer", i)), "join "+room))
		host.await("joined")
	}
	host.Send("/start\n")
	for _, racer := range racers {
		racer.await("start")
	}
	for _, racer := range racers {
		racer.Send(strings.Repeat("000000000001\n", guesses))
	}
	for _, racer := range racers {
		for range guesses {
			racer.await("feedback")
		}
	}
	equal(t, "letters in the host's stored name",
		queryValue[int](t, c.database, `SELECT length(name) FROM entrants WHERE room = $1 AND seat = 1`, room), 5)
}
