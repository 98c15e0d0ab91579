package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/dispatch"
	"codebreaker/internal/painter"
	"codebreaker/internal/problem"
)

var errGone = errors.New("the client has gone")

// session is one channel, and the one request that runs on it.
//
// It stands in for the SSH library's own session, which keeps any number of
// variables, agrees to agent forwarding, rewrites the output of a PTY, and
// freezes the whole connection unless a goroutine drains its resizes.
type session struct {
	conn    *connection
	channel gossh.Channel
	streams *streams // set under conn.mu
	ctx     context.Context
	cancel  context.CancelCauseFunc

	// Requests fill these in until the command comes.
	env        []string
	envRefused bool
	terminal   *dispatch.Terminal
	size       painter.Size // the latest
	resized    chan painter.Size

	mu      sync.Mutex
	stage   stage
	overdue *time.Timer // runs while the client owes something
}

type stage int

const (
	offered stage = iota
	opened        // the client owes a command
	running
	exited // the client owes its half of the close
	closed
)

// serveSession answers a channel's requests until the client closes it.
func (c *connection) serveSession(offer gossh.NewChannel) {
	s := &session{conn: c}
	s.overdue = stoppedTimer(s.expire)
	s.ctx, s.cancel = context.WithCancelCause(c.alive)
	defer s.cancel(errGone)
	if err := c.add(s); err != nil {
		_ = offer.Reject(gossh.ResourceShortage, problem.Message(err))
		return
	}
	defer c.remove(s)
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	s.channel = channel
	c.mu.Lock()
	s.streams = newStreams(channel, c.socket)
	c.mu.Unlock()
	s.advance(opened)
	defer s.advance(closed)
	for request := range requests {
		s.answer(request)
	}
}

func (s *session) answer(request *gossh.Request) {
	granted := false
	switch request.Type {
	case "env":
		granted = s.at(opened) && s.setVariable(request.Payload)
	case "pty-req":
		granted = s.at(opened) && s.openTerminal(request.Payload)
	case "window-change":
		granted = s.resize(request.Payload)
	case "shell", "exec":
		var exec struct{ Command string }
		wellFormed := request.Type == "shell" || gossh.Unmarshal(request.Payload, &exec) == nil
		if granted = wellFormed && s.advance(running); granted {
			// Deferred, because the reply must go out before any output.
			defer s.conn.start(func() { s.run(exec.Command) })
		}
	case "subsystem":
		s.conn.server.Metrics.Refused(refusedSubsystem)
	case "auth-agent-req@openssh.com", "x11-req":
		s.conn.server.Metrics.Refused(refusedForwarding)
	}
	_ = request.Reply(granted, nil)
}

func (s *session) setVariable(payload []byte) bool {
	var variable struct{ Name, Value string }
	if gossh.Unmarshal(payload, &variable) != nil {
		return false
	}
	if len(s.env) >= maxVariables || len(variable.Name)+len(variable.Value) > maxVariableBytes {
		s.envRefused = true
		return false
	}
	s.env = append(s.env, variable.Name+"="+variable.Value)
	return true
}

func (s *session) openTerminal(payload []byte) bool {
	var pty struct {
		Term          string
		Width, Height uint32
		Rest          []byte `ssh:"rest"`
	}
	if s.terminal != nil || gossh.Unmarshal(payload, &pty) != nil || len(pty.Term) > maxVariableBytes {
		return false
	}
	s.resized = make(chan painter.Size, 1)
	s.terminal = &dispatch.Terminal{Term: pty.Term, Size: s.setSize(pty.Width, pty.Height), Resized: s.resized}
	return true
}

// resize never waits: a size that nobody has read yet gives way to the new one.
func (s *session) resize(payload []byte) bool {
	var window struct {
		Width, Height uint32
		Rest          []byte `ssh:"rest"`
	}
	if s.terminal == nil || gossh.Unmarshal(payload, &window) != nil {
		return false
	}
	select {
	case <-s.resized:
	default:
	}
	s.resized <- s.setSize(window.Width, window.Height)
	return true
}

// setSize ignores a dimension of zero, as RFC 4254, section 6.2, asks. It only
// makes the others fit any int: the painter clamps the window.
func (s *session) setSize(width, height uint32) painter.Size {
	s.size.Width = cmp.Or(int(min(width, math.MaxInt16)), s.size.Width)
	s.size.Height = cmp.Or(int(min(height, math.MaxInt16)), s.size.Height)
	return s.size
}

func (s *session) run(line string) {
	c := s.conn
	defer c.contain()
	s.noteRefusals(line)

	idle := idleWatch{timeout: c.server.Timeouts.Idle, after: c.after, sinceLastKey: s.streams.sinceLastKey, cancel: s.cancel}
	defer idle.stop()
	var visit *arena.Session
	result := c.server.Handler(s.ctx, dispatch.Client{
		Visitor: arena.Visitor{
			User:    c.login.user,
			Key:     c.login.key,
			Address: c.address,
			Admin:   c.login.key != "" && c.server.IsAdmin(c.login.key),
		},
		Command:  line,
		In:       s.streams,
		Out:      s.streams.writer(s.channel),
		Err:      s.streams.writer(s.channel.Stderr()),
		Env:      s.env,
		Terminal: s.terminal,
		Entered: func(entered *arena.Session) {
			visit = entered
			idle.start(entered.IdleFor)
		},
	})
	s.report(visit, result)
	s.exit(result.Status)
}

func (s *session) noteRefusals(line string) {
	if s.envRefused {
		s.conn.server.Metrics.Refused(refusedVariables)
		s.complain("some environment variables were refused: the limit is %d, of %d bytes each", maxVariables, maxVariableBytes)
	}
	if len(line) > command.MaxLine {
		s.conn.server.Metrics.Refused(refusedCommand) // the parser tells the client
	}
}

// report logs and counts a request. visit is nil if the client did not get in.
func (s *session) report(visit *arena.Session, result dispatch.Result) {
	c := s.conn
	switch {
	case problem.CodeOf(result.Err) != problem.Internal:
	case s.ctx.Err() != nil:
		result.Err = nil // the client went away, which is no fault of the server's
	case result.Status != 0:
		c.server.Log.Error("request failed", "command", result.Command, "error", result.Err)
	}
	var player string
	if visit != nil {
		player = visit.Identity().Name
	}
	c.record(player, result)
	c.server.Metrics.Requested(result.Command, result.Status)
}

// complain writes one line to the client's stderr.
func (s *session) complain(format string, args ...any) {
	ending := "\n"
	if s.terminal != nil {
		ending = "\r\n"
	}
	fmt.Fprintf(s.streams.writer(s.channel.Stderr()), "codebreaker: "+format+ending, args...)
}

// advance moves the session to a later stage, if it has not got there yet, and
// gives the client time for what it then owes.
func (s *session) advance(to stage) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stage >= to {
		return false
	}
	s.stage = to
	switch {
	case to == opened && s.conn.server.stopping.Err() != nil: // drain may have come too early
		s.overdue.Reset(hangUpGrace)
	case to == opened || to == exited:
		s.overdue.Reset(s.conn.stall)
	default:
		s.overdue.Stop()
	}
	return true
}

func (s *session) at(stage stage) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stage == stage
}

// expire ends a channel on which no command came, or the connection of a
// client that leaves a finished channel open.
func (s *session) expire() {
	defer s.conn.contain()
	if s.advance(running) {
		s.exit(1)
	} else if s.at(exited) {
		s.conn.drop(endStalled)
	}
}

// drain ends the request because the server is stopping. A command that is
// still on its way gets a moment to arrive and be told.
func (s *session) drain() {
	s.cancel(errShutdown)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stage == opened {
		s.overdue.Reset(hangUpGrace)
	}
}

func (s *session) exit(status int) {
	s.advance(exited)
	_, _ = s.channel.SendRequest("exit-status", false, gossh.Marshal(struct{ Status uint32 }{uint32(status)}))
	s.streams.close()
}
