package cluster

import (
	"context"
	"net"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

func TestNodesThatStartTogetherMigrateOnceAndShareHostKeys(t *testing.T) {
	t.Parallel()
	database, ctx := pgtest.Database(t), context.Background()

	// An uncommitted table of the same name holds a migration up. It goes only
	// when all three nodes are waiting, so they are sure to meet.
	gate := connectDatabase(t, database)
	_, err := gate.Exec(ctx, `BEGIN; CREATE TABLE schema_versions ()`)
	must(t, err)
	met := make(chan error, 1)
	go func() {
		defer gate.Close(ctx)
		patient, cancel := context.WithTimeout(t.Context(), apptest.Patience)
		defer cancel()
		_, err := gate.Exec(patient, `DO $$ BEGIN
			WHILE (SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock') < 3 LOOP
				PERFORM pg_sleep(0.02), pg_stat_clear_snapshot();
			END LOOP; END $$`)
		met <- err
	}()
	c := newCluster(t, layout{database: database})
	must(t, <-met)

	equal(t, "migrations that ran more than once",
		queryValue[int](t, database, `SELECT count(*) - count(DISTINCT version_id) FROM schema_versions`), 0)
	first := hostKeyOf(c.nodes[0].Server)
	for _, n := range c.nodes {
		c.connectTo(n, apptest.Login{Configure: expectHostKey(first)})
	}
}

func hostKeyOf(s *apptest.Server) (key ssh.PublicKey) {
	s.Connect(apptest.Login{Configure: func(config *ssh.ClientConfig) {
		config.HostKeyCallback = func(_ string, _ net.Addr, offered ssh.PublicKey) error {
			key = offered
			return nil
		}
	}}).Close()
	return key
}

func expectHostKey(key ssh.PublicKey) func(*ssh.ClientConfig) {
	return func(config *ssh.ClientConfig) { config.HostKeyCallback = ssh.FixedHostKey(key) }
}

func TestNodesMakeOneWorld(t *testing.T) {
	t.Parallel()
	checkOneWorld(newCluster(t, layout{}))
}

func TestNodesConvergeWithoutNotifications(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	relay := startRelay(t, database, true)
	checkOneWorld(newCluster(t, layout{database: database, store: relay.url}))
	if relay.droppedNotifications.Load() == 0 {
		t.Error("the relay dropped no notification")
	}
}

func checkOneWorld(c *cluster) {
	checkTakeover(c)
	checkDaily(c)
	checkNames(c)
	checkAdmin(c)
	checkRace(c, func(*race) {})

	crowd := startBots(c.t, c.proxy.address, 9, 0)
	crowd.waitForGames(11)
	c.audit(crowd)
	for _, n := range c.nodes {
		if n.Metric(`codebreaker_requests_total{command="mastermind",status="0"}`) == 0 {
			c.t.Errorf("no bot played on %s", n.name)
		}
		equal(c.t, "failed writes on "+n.name, n.Metric(`codebreaker_store_failures_total{operation="write"}`), 0)
	}
}

// Nobody wins this by chance.
const hardBoard = "mild --digits 12"

func checkTakeover(c *cluster) {
	t, login := c.t, newLogin("traveller")
	older := start(t, c.connectTo(c.nodes[0], login), hardBoard+" --random")
	id := older.await("start").Game
	older.guess("000000000001")

	newer := start(t, c.connectTo(c.nodes[1], login), hardBoard+" --random")
	resumed := newer.await("start")
	equal(t, "the game on the other node", resumed.Game, id)
	equal(t, "its rows", resumed.historyGuesses(), "000000000001")
	equal(t, "what the older connection is told", older.await("error").Code, "taken_over")
	equal(t, "guesses left", newer.guess("000000000002").GuessesLeft, 8)
}

// checkDaily has every node draw the day's secret at the same moment.
func checkDaily(c *cluster) {
	t := c.t
	var clients []*apptest.Client
	var games []stream
	for _, n := range c.nodes {
		client := c.connectTo(n, newLogin("daily-"+n.name))
		clients, games = append(clients, client), append(games, start(t, client, "daily mild"))
	}
	for _, g := range games {
		g.Send("0000\n/quit\n")
	}
	secrets := map[string]bool{}
	for _, g := range games {
		secrets[g.await("end").Secret] = true
	}
	again := start(t, c.connectTo(c.nodes[1], clients[0].Login), "daily mild")
	rows := again.await("start").historyGuesses()

	if !queryValue[bool](t, c.database, `SELECT bool_and(day = to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD'))
		AND (now() AT TIME ZONE 'UTC')::time < '23:59' FROM games WHERE kind = 'daily'`) {
		t.Log("not checking the daily so close to midnight")
		return
	}
	equal(t, "the day's secrets", len(secrets), 1)
	equal(t, "a second try on another node shows", rows, "0000")
	again.await("end")
	for _, client := range clients {
		poll.Until(t, "everyone to be on the daily board", func() bool {
			return len(list[boardRow](t, client, "top mild --daily --bots")) == len(clients)
		})
	}
}

// checkNames has every node give out the same name at the same moment.
func checkNames(c *cluster) {
	t := c.t
	var clients []*apptest.Client
	var games []stream
	for _, n := range c.nodes {
		client := c.connectTo(n, newLogin("twin"))
		game := start(t, client, "mild --digits 11 --tries 1 --random")
		game.await("start")
		clients, games = append(clients, client), append(games, game)
	}
	for _, g := range games {
		g.Send("00000000000\n")
	}
	names := map[string]bool{}
	for i, g := range games {
		g.await("end")
		names[list[event](t, clients[i], "whoami")[0].Name] = true
	}
	if len(names) != len(clients) || !names["twin"] {
		t.Fatalf("the twins are called %v", names)
	}

	clients[0].Output("name unique")
	equal(t, "status of taking that name on another node", clients[1].Run("name UNIQUE", "").Status, 1)
	poll.Until(t, "the new name to be on a third node's board", func() bool {
		return strings.Contains(clients[2].Output("top mild --digits 11 --tries 1 --bots"), "unique")
	})
}

func checkAdmin(c *cluster) {
	t := c.t
	admin := c.connectTo(c.nodes[0], c.admin)
	sit := func(client *apptest.Client) stream {
		game := start(t, client, hardBoard+" --random")
		game.guess("000000000000")
		return game
	}
	pest := c.connectTo(c.nodes[2], newLogin("pest"))
	games := []stream{sit(c.connectTo(c.nodes[1], newLogin("loiterer"))), sit(pest), sit(c.connectTo(c.nodes[0], newLogin("local")))}

	poll.Until(t, "who to list three players on three nodes", func() bool {
		nodes := map[string]bool{}
		for _, on := range list[event](t, admin, "admin who") {
			if slices.Contains([]string{"loiterer", "pest", "local"}, on.Name) {
				nodes[on.Node] = true
			}
		}
		return len(nodes) == 3
	})
	equal(t, "nodes in the status", list[event](t, admin, "admin status")[0].Nodes, 3)

	// Each node hears a notice once, though its own comes back to it.
	for _, notice := range []string{"first", "second"} {
		admin.Output("admin say " + notice)
		for _, g := range games {
			equal(t, "the notice", g.await("notice").Message, notice)
		}
	}

	admin.Output("admin kick loiterer")
	equal(t, "why the loiterer left", games[0].await("error").Code, "kicked")
	admin.Output("admin ban pest")
	equal(t, "why the pest left", games[1].await("error").Code, "banned")
	elsewhere := c.connectTo(c.nodes[1], pest.Login)
	poll.Until(t, "the ban to hold on a third node", func() bool { return elsewhere.Run("whoami", "").Status == 1 })
	admin.Output("admin unban pest")
	poll.Until(t, "the ban to be lifted there", func() bool { return elsewhere.Run("whoami", "").Status == 0 })
	games[2].guess("000000000001")
}

func TestAClientsAddressComesThroughTheProxy(t *testing.T) {
	t.Parallel()
	const address = "127.0.0.77"
	if listener, err := net.Listen("tcp", address+":0"); err != nil {
		apptest.Missing(t, "a second loopback address")
	} else {
		listener.Close()
	}
	c := newCluster(t, layout{})
	admin := c.connect(c.admin)
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
	conn, err := dialer.Dial("tcp", c.proxy.address)
	must(t, err)
	client, err := apptest.Handshake(t, conn, newLogin("remote"))
	must(t, err)
	game := start(t, client, hardBoard+" --random")
	game.await("start")

	poll.Until(t, "who to show the client's own address", func() bool {
		return slices.ContainsFunc(list[event](t, admin, "admin who"), func(on event) bool { return on.Address == address })
	})
	admin.Output("admin ban " + address)
	equal(t, "why the client left", game.await("error").Code, "banned")
	c.connect(newLogin("neighbor")).Output("whoami")
}
