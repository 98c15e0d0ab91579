package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"strconv"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

func TestMain(m *testing.M) {
	defer pgtest.StopShared()
	m.Run()
}

// cluster is some nodes on one database, and the proxy in front of them.
type cluster struct {
	t        testing.TB
	database string // its URL, which the test uses too
	admin    apptest.Login
	nodes    []*node
	proxy    *proxy
}

type node struct {
	*apptest.Server
	name string // in haproxy.cfg
}

// layout says how a cluster differs from three nodes on a new database.
type layout struct {
	nodes    int
	database string
	store    string // the nodes' way to the database, if it is not direct
	dataDir  string // all nodes have the same, and so the same host keys
}

func newCluster(t testing.TB, l layout) *cluster {
	t.Helper()
	apptest.Need(t, "haproxy")
	if l.nodes == 0 {
		l.nodes = 3
	}
	if l.database == "" {
		l.database = pgtest.Database(t)
	}
	if l.store == "" {
		l.store = l.database
	}
	if l.dataDir == "" {
		l.dataDir = apptest.DataDir(t)
	}
	c := &cluster{t: t, database: l.database, admin: newLogin("admin"), nodes: make([]*node, l.nodes)}
	var starting sync.WaitGroup
	for i := range c.nodes {
		options := apptest.Options{DataDir: l.dataDir, Admin: c.admin.Key, Flags: []string{
			"--store", l.store, "--trusted-proxies", "127.0.0.1",
			"--listen", freeAddress(t), "--metrics-listen", freeAddress(t),
		}}
		starting.Go(func() { c.nodes[i] = &node{apptest.StartBinary(t, options), fmt.Sprint("node", i+1)} })
	}
	starting.Wait()
	if t.Failed() {
		t.FailNow()
	}
	c.proxy = startProxy(t, c.nodes)
	return c
}

var usedPorts sync.Map

// freeAddress finds a port that a node can come back to after a restart. It is
// below those that the system hands out, so nobody is given it meanwhile.
func freeAddress(t testing.TB) string {
	t.Helper()
	for range 100 {
		port := 20000 + rand.IntN(10000)
		if _, used := usedPorts.LoadOrStore(port, true); used {
			continue
		}
		address := net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
		if listener, err := net.Listen("tcp", address); err == nil {
			listener.Close()
			return address
		}
	}
	t.Fatal("found no free port")
	return ""
}

func newLogin(name string) apptest.Login { return apptest.Login{User: name, Key: apptest.NewKey()} }

// connect goes through the proxy, to whichever node it picks.
func (c *cluster) connect(login apptest.Login) *apptest.Client {
	c.t.Helper()
	client, err := apptest.Dial(c.t, c.proxy.address, login)
	must(c.t, err)
	return client
}

// connectTo goes through the proxy until that picks the given node, to which
// nobody else may be connecting. Misses stay open meanwhile, since the proxy
// prefers the node with the fewest connections.
func (c *cluster) connectTo(n *node, login apptest.Login) *apptest.Client {
	c.t.Helper()
	const admitted = "codebreaker_connections_total"
	before := n.Metric(admitted)
	var client *apptest.Client
	var misses []*apptest.Client
	poll.Until(c.t, "the proxy to pick "+n.name, func() bool {
		if client != nil {
			misses = append(misses, client)
		}
		client = c.connect(login)
		return n.Metric(admitted) > before
	})
	for _, miss := range misses {
		miss.Close()
	}
	return client
}

func (n *node) kill() {
	n.Signal(os.Kill)
	n.Wait()
}

func (n *node) readiness() int {
	status, _ := n.Get("/readyz")
	return status
}

// query reads the database behind the nodes' backs. T has a field for each column.
func query[T any](t testing.TB, database, sql string, args ...any) []T {
	t.Helper()
	conn := connectDatabase(t, database)
	defer conn.Close(context.Background())
	rows, err := conn.Query(context.Background(), sql, args...)
	must(t, err)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[T])
	must(t, err)
	return found
}

func queryValue[T any](t testing.TB, database, sql string, args ...any) T {
	t.Helper()
	found := query[struct{ Value T }](t, database, sql, args...)
	if len(found) != 1 {
		t.Fatalf("%d rows from %s", len(found), sql)
	}
	return found[0].Value
}

func connectDatabase(t testing.TB, database string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(context.Background(), database)
	must(t, err)
	return conn
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
