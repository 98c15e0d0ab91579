package pgtest

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"codebreaker/internal/testing/poll"
)

const poolerConfig = `[databases]
* = host=127.0.0.1 port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = transaction
default_pool_size = 5
`

// Pooler starts PgBouncer in transaction mode, and returns the URL that leads
// through it to a database of this package's.
func Pooler(t testing.TB, database string) string {
	t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil {
		missing(t, "PgBouncer")
	}
	location, err := url.Parse(database)
	must(t, err)
	port, err := freePort()
	must(t, err)
	dir, err := os.MkdirTemp("", "pgtest")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	must(t, os.WriteFile(filepath.Join(dir, "users"), []byte(`"postgres" ""`+"\n"), 0o644))
	config := fmt.Appendf(nil, poolerConfig, location.Port(), port)
	must(t, os.WriteFile(filepath.Join(dir, "pgbouncer.ini"), config, 0o644))

	pooler := exec.Command(program, "pgbouncer.ini")
	pooler.Dir, pooler.Stderr = dir, t.Output()
	must(t, asServerUser(pooler))
	must(t, pooler.Start())
	t.Cleanup(func() {
		_ = pooler.Process.Kill() // it may have exited
		_ = pooler.Wait()
	})

	location.Host = net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	poll.Until(t, "PgBouncer to start", func() bool {
		conn, err := net.Dial("tcp", location.Host)
		if err == nil {
			conn.Close()
		}
		return err == nil
	})
	return location.String()
}
