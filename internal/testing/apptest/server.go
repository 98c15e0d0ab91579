package apptest

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"codebreaker/internal/app"
)

// Options say how to start a server. The zero value gives the default store in
// a new directory, on a free port of 127.0.0.1.
type Options struct {
	Flags   []string // after the harness's own, so they win
	Env     []string // the whole environment, as NAME=value
	DataDir string   // default: a new one
	Admin   *Key     // if set, the one key in --admin-keys
	// Program, if set, is the build that a child process runs.
	Program string
	// Descriptors, if set, is the `ulimit -n` of a child process.
	Descriptors int
	// Tuning sets a fake clock, the arena's limits and shorter timeouts. A
	// child process cannot have it.
	Tuning app.Tuning
}

// Server is a running `codebreaker serve`.
type Server struct {
	Addr       string // host:port
	DataDir    string
	MetricsURL string  // with no path; empty without --metrics-listen
	WebURL     string  // empty without --web-listen
	Stdout     *Output // the start-up lines
	Log        *Output // stderr
	PID        int     // zero unless it is a child process

	t       testing.TB
	options Options
	launch  func(s *Server, args []string)
	signal  func(os.Signal)
	exited  chan struct{}
	status  int
}

// Start runs the server inside the test's process, and waits until it is ready.
func Start(t testing.TB, options Options) *Server {
	t.Helper()
	return start(t, options, launchInProcess)
}

func launchInProcess(s *Server, args []string) {
	ctx, stop := context.WithCancel(context.Background())
	hangups := make(chan os.Signal, 1)
	s.signal = func(signal os.Signal) {
		if signal == syscall.SIGHUP {
			hangups <- signal
		} else {
			stop()
		}
	}
	go func() {
		s.exit(app.Run(ctx, app.Process{
			Args: args, Env: s.options.Env, Stdin: strings.NewReader(""), Stdout: s.Stdout, Stderr: s.Log,
			Hangups: hangups, Tuning: s.options.Tuning,
		}))
	}()
}

func start(t testing.TB, options Options, launch func(*Server, []string)) *Server {
	t.Helper()
	if options.DataDir == "" {
		options.DataDir = DataDir(t)
	}
	s := &Server{
		DataDir: options.DataDir, Stdout: NewOutput(t), Log: NewOutput(t),
		t: t, options: options, launch: launch, exited: make(chan struct{}),
	}
	args := []string{"serve", "--listen", "127.0.0.1:0", "--data-dir", s.DataDir}
	if options.Admin != nil {
		args = append(args, "--admin-keys", WriteFile(t, "admin_keys", options.Admin.Authorized()))
	}
	launch(s, slices.Concat(args, options.Flags))
	t.Cleanup(func() {
		s.Stop()
		if log := s.Log.String(); t.Failed() {
			t.Logf("the end of the log of the server at %s:\n%s", s.Addr, log[max(0, len(log)-4000):])
		}
	})

	s.Stdout.WaitFor("Play:")
	printed := func(pattern string) string {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(s.Stdout.String()); match != nil {
			return match[1]
		}
		return ""
	}
	s.Addr, s.WebURL = printed(`listening on (\S+)`), printed(`Web: +(\S+)`)
	s.MetricsURL = printed(`(http://\S+)/metrics`)
	return s
}

func (s *Server) exit(status int) {
	s.status = status
	s.Stdout.end()
	s.Log.end()
	close(s.exited)
}

// Signal sends SIGHUP, SIGTERM or SIGINT. A child process takes any signal.
func (s *Server) Signal(signal os.Signal) { s.signal(signal) }

// Wait waits for the server to exit, and returns its status: -1 if it was killed.
func (s *Server) Wait() int {
	s.t.Helper()
	select {
	case <-s.exited:
	case <-time.After(Patience):
		s.signal(os.Kill)
		s.t.Fatalf("the server has not exited after %v", Patience)
	}
	return s.status
}

// Stop sends SIGTERM, unless the server has exited, and returns its exit status.
func (s *Server) Stop() int {
	s.t.Helper()
	s.signal(syscall.SIGTERM)
	return s.Wait()
}

// Restart stops the server, unless it has exited, and returns a new one with
// the same options and data directory, on another port.
func (s *Server) Restart() *Server {
	s.t.Helper()
	s.Stop()
	return start(s.t, s.options, s.launch)
}

// Get fetches a path from the metrics address.
func (s *Server) Get(path string) (status int, body string) {
	s.t.Helper()
	client := http.Client{Timeout: Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(s.MetricsURL + path)
	Must(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	Must(s.t, err)
	return response.StatusCode, string(text)
}

// Metric returns the value of a series written as /metrics writes it, labels
// and all. A series that is not there yet is zero.
func (s *Server) Metric(series string) float64 {
	s.t.Helper()
	_, body := s.Get("/metrics")
	_, rest, _ := strings.Cut(body, "\n"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	Must(s.t, err)
	return value
}

// Main runs the program inside the test's process with these arguments, like
// `play` or `export`, and an empty environment.
func Main(stdin string, args ...string) Result {
	var stdout, stderr strings.Builder
	ctx, stop := context.WithTimeout(context.Background(), Patience)
	defer stop()
	status := app.Run(ctx, app.Process{Args: args, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr})
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}
}
