package pgtest

import (
	"strconv"
	"testing"
)

// Standby starts a read-only copy of the server, which streams its changes.
func (s *Server) Standby(t testing.TB) *Server {
	t.Helper()
	standby, err := createWith(s.bin, "pg_basebackup", "-h", "127.0.0.1", "-p", strconv.Itoa(s.port), "-U", "postgres",
		"--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest")
	must(t, err)
	t.Cleanup(standby.remove)
	return standby
}

// Promote makes a standby a primary, and waits until it takes writes.
func (s *Server) Promote(t testing.TB) {
	t.Helper()
	must(t, s.run("pg_ctl", "promote", "-D", s.dir))
}

// CrashBackend kills one of the server's own processes. The server then ends
// every connection and recovers, without restarting.
func (s *Server) CrashBackend(t testing.TB, pid int) {
	t.Helper()
	must(t, s.run("pg_ctl", "kill", "KILL", strconv.Itoa(pid)))
}
