package apptest

import (
	"cmp"
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/testing/termtest"
)

// Session is a running command that a test can type into.
type Session struct {
	// With a PTY, these hold the raw bytes of each stream.
	Stdout, Stderr *Output

	t      testing.TB
	ssh    *ssh.Session
	stdin  io.WriteCloser
	ended  chan struct{}
	status int
}

// Start begins a command with no PTY. Variables are given as NAME=value.
func (c *Client) Start(command string, env ...string) *Session {
	c.t.Helper()
	session := c.open(env)
	session.begin(command, io.Discard)
	return session
}

func (c *Client) open(env []string) *Session {
	c.t.Helper()
	session, err := c.NewSession()
	Must(c.t, err)
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		Must(c.t, session.Setenv(name, value))
	}
	stdin, err := session.StdinPipe()
	Must(c.t, err)
	return &Session{
		Stdout: NewOutput(c.t), Stderr: NewOutput(c.t),
		t: c.t, ssh: session, stdin: stdin, ended: make(chan struct{}),
	}
}

func (s *Session) begin(command string, screen io.Writer) {
	s.t.Helper()
	s.ssh.Stdout, s.ssh.Stderr = io.MultiWriter(screen, s.Stdout), io.MultiWriter(screen, s.Stderr)
	Must(s.t, begin(s.ssh, command))
	go func() {
		s.status = statusOf(s.ssh.Wait())
		s.Stdout.end()
		s.Stderr.end()
		close(s.ended)
	}()
}

// Send types text, in one write.
func (s *Session) Send(text string) {
	s.t.Helper()
	if _, err := io.WriteString(s.stdin, text); err != nil {
		s.t.Fatalf("cannot send %q: %v\nstdout: %q\nstderr: %q", text, err, s.Stdout, s.Stderr)
	}
}

// EndInput closes the command's stdin.
func (s *Session) EndInput() { s.stdin.Close() }

// Close closes the channel without waiting. To drop the whole connection,
// close the Client.
func (s *Session) Close() { s.ssh.Close() }

// Ended reports whether the command has ended.
func (s *Session) Ended() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

// Wait waits for the command to end and for all its output.
func (s *Session) Wait() Result {
	s.t.Helper()
	select {
	case <-s.ended:
	case <-time.After(Patience):
		s.t.Fatalf("the command has not ended after %v\nstdout: %q\nstderr: %q", Patience, s.Stdout, s.Stderr)
	}
	return Result{Stdout: s.Stdout.String(), Stderr: s.Stderr.String(), Status: s.status}
}

// PTY describes a client's terminal. The zero value is xterm-256color at 80x24.
type PTY struct {
	Term          string
	Width, Height int
	Env           []string // as NAME=value
	NoTerm        bool     // send an empty TERM
	NoSize        bool     // claim 0x0, as `ssh -tt` does from a pipe
}

// Terminal is a running command on an emulated terminal, which shows both its
// stdout and its stderr.
type Terminal struct {
	*Session
	*termtest.Screen
}

// Terminal begins a command with a PTY. An empty command asks for a shell.
func (c *Client) Terminal(command string, pty PTY) *Terminal {
	c.t.Helper()
	term, width, height := cmp.Or(pty.Term, "xterm-256color"), cmp.Or(pty.Width, 80), cmp.Or(pty.Height, 24)
	screen := termtest.New(c.t, width, height)
	if pty.NoTerm {
		term = ""
	}
	if pty.NoSize {
		width, height = 0, 0
	}
	session := c.open(pty.Env)
	Must(c.t, session.ssh.RequestPty(term, height, width, nil))
	session.begin(command, screen)
	return &Terminal{Session: session, Screen: screen}
}

// Resize changes the window and tells the server.
func (t *Terminal) Resize(width, height int) {
	t.t.Helper()
	t.Screen.Resize(width, height)
	Must(t.t, t.ssh.WindowChange(height, width))
}
