package cluster

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

func TestARollingRestartLosesNoGame(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{})
	var sitters []*apptest.Client
	var games []stream
	for _, n := range c.nodes {
		client := c.connectTo(n, newLogin("on-"+n.name))
		game := start(t, client, hardBoard+" --random")
		game.guess("000000000001")
		sitters, games = append(sitters, client), append(games, game)
	}
	crowd := startBots(t, c.proxy.address, 6, testPause)

	for i, n := range c.nodes {
		crowd.waitForGames(1)
		n.Signal(syscall.SIGTERM)
		equal(t, "what a player on "+n.name+" is told", games[i].await("error").Code, "shutdown")
		equal(t, n.name+"'s exit status", n.Wait(), 0)
		resumed := start(t, c.connect(sitters[i].Login), "resume")
		equal(t, "the rows on another node", resumed.await("start").historyGuesses(), "000000000001")

		c.proxy.waitUntil(n, "DOWN")
		n.Server = n.Restart()
		c.proxy.waitUntil(n, "UP")
	}
	crowd.waitForGames(1)
	c.audit(crowd)
}

func TestADrainingNodeIsNotReady(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{nodes: 1})
	n := c.nodes[0]
	equal(t, "/readyz before", n.readiness(), http.StatusOK)

	// A client that stops reading keeps the node draining for as long as it may.
	conn, err := net.Dial("tcp", c.proxy.address)
	must(t, err)
	stalling := &stallingConn{Conn: conn, testEnded: t.Context().Done(), stall: make(chan struct{})}
	client, err := apptest.Handshake(t, stalling, newLogin("slow"))
	must(t, err)
	start(t, client, hardBoard+" --random").await("start")
	close(stalling.stall)

	n.Signal(syscall.SIGTERM)
	poll.Until(t, "/readyz to fail", func() bool { return n.readiness() == http.StatusServiceUnavailable })
	c.proxy.waitUntil(n, "DOWN")
	conn.Close()
	equal(t, "the exit status", n.Wait(), 0)
}

// stallingConn reads nothing more once stall is closed.
type stallingConn struct {
	net.Conn
	stall     chan struct{}
	testEnded <-chan struct{}
}

func (c *stallingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	select {
	case <-c.stall:
		<-c.testEnded
		return 0, io.EOF
	default:
		return n, err
	}
}

func TestTheMoveFromSQLite(t *testing.T) {
	t.Parallel()
	apptest.Need(t, "haproxy")
	database := pgtest.Database(t)
	old := apptest.StartBinary(t, apptest.Options{})
	crowd := startBots(t, old.Addr, 3, 0)
	crowd.waitForGames(3)
	crowd.stop()
	regular := old.Player("regular")
	game := start(t, regular, hardBoard+" --random")
	game.guess("000000000001")
	room := list[event](t, regular, "challenge mild --secret 0395")[0].Room
	board := list[boardRow](t, regular, "top "+botBoard+" --bots")
	login := regular.Login
	login.Configure = expectHostKey(hostKeyOf(old))
	old.Stop()

	exported := apptest.Finish(t, apptest.Command(t, apptest.Binary(t), "export", "--data-dir", old.DataDir), "")
	equal(t, "export's status, with "+exported.Stderr, exported.Status, 0)
	file := apptest.WriteFile(t, "world.jsonl", exported.Stdout)
	early := apptest.StartBinary(t, apptest.Options{Flags: []string{"--store", database}})
	imported := apptest.Finish(t, apptest.Command(t, apptest.Binary(t), "import", file, "--store", database), "")
	equal(t, "import's status, with "+imported.Stderr, imported.Status, 0)
	equal(t, "that "+imported.Stderr+" names the store", strings.HasSuffix(imported.Stderr, " into PostgreSQL.\n"), true)
	// An import names no player, so a node that is running has to read everything again.
	viewer := early.Connect(regular.Login)
	poll.Until(t, "the imported board on a node that was running", func() bool {
		return slices.Equal(list[boardRow](t, viewer, "top "+botBoard+" --bots"), board)
	})
	dataDir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dataDir, "hostkeys"), os.DirFS(filepath.Join(old.DataDir, "hostkeys"))))

	c := newCluster(t, layout{database: database, dataDir: dataDir})
	c.audit(crowd)
	for _, n := range c.nodes {
		client := c.connectTo(n, login)
		if moved := list[boardRow](t, client, "top "+botBoard+" --bots"); !slices.Equal(moved, board) {
			t.Errorf("%s has the board %v, want %v", n.name, moved, board)
		}
		equal(t, "the unfinished game's rows", start(t, client, "resume").await("start").historyGuesses(), "000000000001")
	}
	challenger := start(t, c.connect(newLogin("challenger")), "join "+room)
	challenger.guess("0395")
	equal(t, "the outcome of the challenge", challenger.await("end").Outcome, "won")
}
