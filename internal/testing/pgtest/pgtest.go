// Package pgtest runs a throwaway PostgreSQL server on loopback, for tests.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Server is a running PostgreSQL that trusts the user postgres.
type Server struct {
	bin       string // the directory of its programs
	dir       string
	port      int
	databases atomic.Int64
}

// Turkish is the option for a database in which lower('I') is not 'i'.
const Turkish = `TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'tr-TR'`

var shared struct {
	once   sync.Once
	server *Server
	err    error
}

// Database returns the URL of a new, empty database on a server that the tests
// of this process share. TestMain must call StopShared.
func Database(t testing.TB, options ...string) string {
	t.Helper()
	bin := findPrograms(t)
	shared.once.Do(func() { shared.server, shared.err = create(bin) })
	must(t, shared.err)
	return shared.server.Database(t, options...)
}

// StopShared removes the shared server, if one was started.
func StopShared() {
	if shared.server != nil {
		shared.server.remove()
	}
}

// New starts a server for one test, which may stop and start it.
func New(t testing.TB) *Server {
	t.Helper()
	s, err := create(findPrograms(t))
	must(t, err)
	t.Cleanup(s.remove)
	return s
}

// Address is the server's host:port.
func (s *Server) Address() string { return fmt.Sprintf("127.0.0.1:%d", s.port) }

// Database returns the URL of a new, empty database. The options are those of
// CREATE DATABASE.
func (s *Server) Database(t testing.TB, options ...string) string {
	t.Helper()
	url := func(name string) string {
		return "postgres://postgres@" + s.Address() + "/" + name + "?sslmode=disable"
	}
	name := fmt.Sprintf("test%d", s.databases.Add(1))
	Exec(t, url("postgres"), "CREATE DATABASE "+name+" "+strings.Join(options, " "))
	return url(name)
}

// Exec runs statements on a connection of their own, one transaction each.
func Exec(t testing.TB, database string, statements ...string) {
	t.Helper()
	conn, err := pgx.Connect(context.Background(), database)
	must(t, err)
	defer conn.Close(context.Background())
	for _, statement := range statements {
		_, err := conn.Exec(context.Background(), statement)
		must(t, err)
	}
}

// Stop stops the server in one of pg_ctl's modes: "fast", or "immediate" for a crash.
func (s *Server) Stop(t testing.TB, mode string) {
	t.Helper()
	must(t, s.run("pg_ctl", "stop", "-D", s.dir, "-m", mode))
}

// Start starts a stopped server on the same port, with any more settings such
// as "fsync=on".
func (s *Server) Start(t testing.TB, settings ...string) {
	t.Helper()
	must(t, s.start(settings...))
}

func (s *Server) start(settings ...string) error {
	// Without fsync a commit still survives a crash of PostgreSQL, if not of the machine.
	options := fmt.Sprintf("-p %d -h 127.0.0.1 -c unix_socket_directories= -c fsync=off -c max_connections=300", s.port)
	for _, setting := range settings {
		options += " -c " + setting
	}
	return s.run("pg_ctl", "start", "-D", s.dir, "-l", filepath.Join(s.dir, "server.log"), "-o", options)
}

func (s *Server) remove() {
	_ = s.run("pg_ctl", "stop", "-D", s.dir, "-m", "immediate") // it may be stopped already
	os.RemoveAll(s.dir)
}

func create(bin string) (*Server, error) {
	return createWith(bin, "initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
}

// createWith has a program fill a new data directory, and starts a server on it.
func createWith(bin, program string, args ...string) (*Server, error) {
	dir, err := os.MkdirTemp("", "pgtest")
	s := &Server{bin: bin, dir: dir}
	if err == nil {
		err = s.run(program, append(args, "-D", dir)...)
	}
	if err == nil {
		s.port, err = freePort()
	}
	if err == nil {
		err = s.start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.dir))
	}
	return s, nil
}

// run runs a PostgreSQL program.
func (s *Server) run(program string, args ...string) error {
	command := exec.Command(filepath.Join(s.bin, program), args...)
	command.Dir = s.dir
	if err := asServerUser(command); err != nil {
		return err
	}
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

// findPrograms looks where Debian keeps the server's programs, then on the PATH.
func findPrograms(t testing.TB) string {
	t.Helper()
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(slices.Max(found))
	}
	path, err := exec.LookPath("initdb")
	if err != nil {
		missing(t, "PostgreSQL's initdb")
	}
	return filepath.Dir(path)
}

func missing(t testing.TB, program string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(program + " is not installed, and CI must have it")
	}
	t.Skip(program + " is not installed")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
