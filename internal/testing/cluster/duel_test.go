package cluster

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

const hardDuel = "duel " + hardBoard

func TestArrivalsOnEveryNodeAtOnceArePairedOnce(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{})
	var clients []*apptest.Client
	for i := range 4 * len(c.nodes) {
		clients = append(clients, c.connectTo(c.nodes[i%len(c.nodes)], newLogin(fmt.Sprint("p", i))))
	}
	var duels []stream
	for _, client := range clients {
		duels = append(duels, start(t, client, hardDuel))
	}
	seats := map[string]int{}
	for _, duel := range duels {
		seats[duel.await("room").Room]++
		duel.await("start")
	}
	for room, taken := range seats {
		equal(t, "players in "+room, taken, 2)
	}
	equal(t, "rooms stored", queryValue[int](t, c.database, `SELECT count(*) FROM rooms`), len(duels)/2)
}

func TestAWaiterDiesWithItsNodeAndADuelOutlivesOne(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{})
	start(t, c.connectTo(c.nodes[0], newLogin("ghost")), hardDuel).await("waiting")
	c.nodes[0].kill()

	// The dead node's heartbeat is still fresh.
	annLogin := newLogin("ann")
	ann := start(t, c.connectTo(c.nodes[1], annLogin), hardDuel)
	ann.await("waiting")
	ben := start(t, c.connectTo(c.nodes[2], newLogin("ben")), hardDuel)
	room := ann.await("room").Room
	equal(t, "ben's duel", ben.await("room").Room, room)
	for _, duel := range []stream{ann, ben} {
		duel.await("start")
		duel.guess("000000000001")
	}

	c.nodes[1].kill()
	ann = start(t, c.connectTo(c.nodes[2], annLogin), hardDuel)
	equal(t, "the duel that ann gets back", ann.await("room").Room, room)
	equal(t, "her rows", ann.await("start").historyGuesses(), "000000000001")
	ann.guess(c.secretIn(room, "ann"))
	ben.Send("/quit\n")
	equal(t, "the winner", ben.await("results").Standings[0].Name, "ann")
	equal(t, "the ghost's seats", queryValue[int](t, c.database, `SELECT count(*) FROM entrants WHERE name = 'ghost'`), 0)
}

func TestEveryNodeShowsTheSameComputer(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{})
	// One peg, so that its first move comes within three seconds.
	login := newLogin("ann")
	ann := start(t, c.connectTo(c.nodes[0], login), "duel --pegs 1 --colors 15 --rival perfect")
	room := ann.await("room").Room
	onlooker := start(t, c.connectTo(c.nodes[1], newLogin("ben")), "watch "+room)
	onlooker.await("room")
	c.nodes[0].kill()
	equal(t, "who moved with its node gone", onlooker.await("rival").Name, "Computer (perfect)")

	ann = start(t, c.connectTo(c.nodes[2], login), "join "+room)
	ann.await("start")
	ann.Send("/quit\n")
	ann.await("results")
	onlooker.await("results")
	last := func(s stream) string {
		return s.Stdout.String()[strings.LastIndex(s.Stdout.String(), `{"event":"results"`):]
	}
	equal(t, "the results on two nodes", last(ann), last(onlooker))
}
