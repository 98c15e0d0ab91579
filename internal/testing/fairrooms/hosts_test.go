package fairrooms

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// challenge has a random secret, and its host ann has given up after a guess.
type challenge struct {
	server *apptest.Server
	room   string
	ann    *apptest.Client
}

func startChallenge(t *testing.T) (c challenge) {
	t.Parallel()
	c.server = apptest.Start(t, apptest.Options{})
	c.ann = c.server.Player("ann")
	c.room = parse(t, c.ann.Output("challenge"+vast+" --json"))[0].Room
	c.ann.Run("join "+c.room, miss+"\n/quit\n")
	return c
}

// order returns what the host is told on stderr.
func (c challenge) order(words string) string { return c.ann.Run("room "+c.room+" "+words, "").Stderr }

func TestAHostWhoHasPlayedCannotCutAChallengeShort(t *testing.T) {
	c := startChallenge(t)
	bob := c.server.Player("bob")
	bob.Run("join "+c.room, miss+"\n")
	apptest.WantContains(t, c.order("end"), `a loss for "bob"`, "room "+c.room+" lock")
	apptest.WantContains(t, bob.Output("results --detail --json "+c.room), `"outcome":"playing"`)
	bob.Run("join "+c.room, "/quit\n")
	apptest.WantContains(t, c.ann.Output("room "+c.room+" end"), "is closed")
}

func TestAHostCannotHandOnAFinishedChallenge(t *testing.T) {
	c := startChallenge(t)
	c.server.Player("bob").Run("join "+c.room, miss+"\n/quit\n")
	apptest.WantContains(t, c.order("release bob"), "nothing left to play")
}

func TestAHostCannotHandOnAFinishedRace(t *testing.T) {
	r := startRace(t, "")
	solve(t, r.bobSeat)
	apptest.WantContains(t, r.ann.Run("room "+r.room+" release bob", "").Stderr, "nothing left to play")
}

func TestASeatCodeEndsWithItsRoom(t *testing.T) {
	r := startRace(t, vast)
	_, takeSeat, _ := strings.Cut(r.ann.Output("room "+r.room+" release bob"), "once: ")
	takeSeat, _, _ = strings.Cut(takeSeat, "\n")
	r.ann.Output("room " + r.room + " end")
	apptest.WantContains(t, r.server.Guest("heir").Run(takeSeat, "").Stderr, "is over")
}

func TestAHostCannotSwapTwoNames(t *testing.T) {
	c := startChallenge(t)
	bob := c.server.Player("bob")
	bob.Run("join "+c.room+" --name Bobby", miss+"\n/quit\n")
	c.ann.Output("room " + c.room + " end")
	renamed := func() int { return strings.Count(bob.Output("results --json "+c.room), `"renamed":true`) }

	want(t, "a first rename", c.order("rename Bobby --name X"), "")
	want(t, "a second", c.order("rename X --name Y"), "")
	apptest.WantContains(t, c.order("rename ann --name BOBBY"), `"Y" (#2) has played as "BOBBY"`)
	want(t, "rows marked as renamed", renamed(), 1)
	bob.Terminal("watch "+c.room, apptest.PTY{}).WaitFor("Y (renamed)")
	want(t, "giving the name back", c.order("rename Y --name Bobby"), "")
	want(t, "rows marked after that", renamed(), 0)

	want(t, "a rename before an erasure", c.order("rename Bobby --name X"), "")
	bob.Output("forget --yes")
	want(t, "the name of an erased player", c.order("rename ann --name Bobby"), "")
}

func TestAHostCannotHideALossThatARemovalForced(t *testing.T) {
	r := startRace(t, vast+" --rounds 2")
	r.bobSeat.Send(miss + "\n")
	until(t, r.bobSeat, "feedback")
	r.ann.Output("room " + r.room + " remove bob")
	r.ann.Output("room " + r.room + " readmit bob") // in time to play on
	r.annSeat.Send("/quit\n")
	until(t, r.annSeat, "end")
	r.ann.Output("room " + r.room + " remove bob")
	apptest.WantContains(t, r.ann.Run("room "+r.room+" readmit bob", "").Stderr, "stays marked as removed")
}
