package server

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/painter"
	"codebreaker/internal/tools/problem"
)

var errClientGone = errors.New("the client has gone")

// session is one channel, and the one request that runs on it.
//
// It stands in for the SSH library's own session, which keeps any number of
// variables, agrees to agent forwarding, rewrites the output of a PTY, and
// freezes the whole connection unless a goroutine drains its resizes.
type session struct {
	conn    *connection
	channel gossh.Channel
	streams *streams // set under conn.mu
	admin   bool     // the request has an admin's rights; set under conn.mu
	ctx     context.Context
	cancel  context.CancelCauseFunc

	// Requests fill these in until the command comes.
	env        []string
	envRefused bool
	terminal   *dispatch.Terminal
	size       painter.Size // the latest
	resized    chan painter.Size

	mu       sync.Mutex
	idle     *time.Timer // nil while no player is watched for idleness
	state    state
	deadline *time.Timer // runs while the client owes something
}

type state int

const (
	requested state = iota
	opened          // the client owes a command
	running
	exited // the client owes its half of the close
	closed
)

// serveSession answers a channel's requests until the client closes it.
func (c *connection) serveSession(newChannel gossh.NewChannel) {
	s := &session{conn: c}
	s.deadline = stoppedTimer(s.expire)
	s.ctx, s.cancel = context.WithCancelCause(c.alive)
	defer s.cancel(errClientGone)
	if err := c.addSession(s); err != nil {
		_ = newChannel.Reject(gossh.ResourceShortage, problem.Message(err))
		return
	}
	defer c.removeSession(s)
	channel, requests, err := newChannel.Accept()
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
		granted = wellFormed && s.advance(running)
		if granted {
			// Deferred, because the reply must go out before any output.
			defer s.conn.startRequest(func() { s.serveRequest(exec.Command) })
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

// advance moves the session to a later state, if it has not got there yet, and
// gives the client time for what it then owes.
func (s *session) advance(to state) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state >= to {
		return false
	}
	s.state = to
	switch {
	case to == opened && s.conn.server.stopping.Err() != nil: // drain may have come too early
		s.deadline.Reset(hangUpGrace)
	case to == opened || to == exited:
		s.deadline.Reset(s.conn.stall)
	default:
		s.deadline.Stop()
	}
	return true
}

func (s *session) at(want state) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state == want
}

// expire ends a channel on which no command came, or the connection of a
// client that leaves a finished channel open.
func (s *session) expire() {
	defer s.conn.recoverPanic()
	if s.advance(running) {
		s.exit(1)
	} else if s.at(exited) {
		s.conn.drop(endStalled)
	}
}

// interrupt ends the request, and tells the player why. A command that is
// still on its way gets a moment to arrive and be told.
func (s *session) interrupt(why error) {
	s.cancel(why)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state == opened {
		s.deadline.Reset(hangUpGrace)
	}
}

func (s *session) exit(status int) {
	s.advance(exited)
	_, _ = s.channel.SendRequest("exit-status", false, gossh.Marshal(struct{ Status uint32 }{uint32(status)}))
	s.streams.close()
}
