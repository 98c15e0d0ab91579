package server

import (
	"fmt"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/problem"
)

// session is one channel, and the one request that runs on it.
//
// It replaces the SSH library's own session, which keeps any number of
// variables, agrees to agent forwarding, rewrites the output of a PTY, and
// freezes the whole connection unless a goroutine drains its resizes.
type session struct {
	conn    *connection
	channel gossh.Channel
	streams *streams // set under conn.mu
	admin   bool     // the request has an admin's rights; set under conn.mu
	request *admission.Request

	// The channel's requests fill these in until the command comes.
	env        []string
	envRefused bool
	terminal   *dispatch.Terminal

	mu       sync.Mutex
	state    state
	deadline *time.Timer // runs while the server waits for the client
}

type state int

const (
	requested state = iota
	opened          // waiting for the client's command
	running
	exited // waiting for the client to close its side
	closed
)

// serveSession answers a channel's requests until its command runs, and leaves the rest to answerUntilClosed.
func (c *connection) serveSession(newChannel gossh.NewChannel) {
	s := &session{conn: c, request: c.NewRequest()}
	s.deadline = stoppedTimer(s.expire)
	if err := c.addSession(s); err != nil {
		s.request.Cancel(admission.ErrClientGone)
		_ = newChannel.Reject(gossh.ResourceShortage, problem.Message(err))
		return
	}
	channel, requests, err := newChannel.Accept()
	if err != nil {
		s.close()
		return
	}
	// The answers grow this goroutine's stack. A new one waits on half as much.
	defer func() { go s.answerUntilClosed(requests) }()
	s.channel = channel
	c.mu.Lock()
	s.streams = newStreams(channel, c.Connection, s.request.KeyPressed, c.server.Timeouts.Stall)
	c.mu.Unlock()
	s.advance(opened)
	for request := range requests {
		if s.answer(request); !s.at(opened) {
			return
		}
	}
}

func (s *session) answerUntilClosed(requests <-chan *gossh.Request) {
	defer s.conn.RecoverPanic()
	defer s.close()
	for request := range requests {
		s.answer(request)
	}
}

func (s *session) close() {
	s.advance(closed)
	s.conn.removeSession(s)
	s.request.Cancel(admission.ErrClientGone)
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
	s.terminal = dispatch.NewTerminal(pty.Term, pty.Width, pty.Height)
	return true
}

func (s *session) resize(payload []byte) bool {
	var window struct {
		Width, Height uint32
		Rest          []byte `ssh:"rest"`
	}
	if s.terminal == nil || gossh.Unmarshal(payload, &window) != nil {
		return false
	}
	s.terminal.Resize(window.Width, window.Height)
	return true
}

// serveRequest runs the channel's command.
func (s *session) serveRequest(line string) {
	defer s.conn.RecoverPanic()
	client := s.client(line)
	if s.envRefused {
		s.refuseVariables(client)
	}
	if err := s.authorize(client); err != nil {
		s.exit(s.request.Refuse(client, err))
		return
	}
	s.exit(s.request.Run(client))
}

func (s *session) client(line string) *dispatch.Client {
	return &dispatch.Client{
		Visitor: arena.Visitor{User: s.conn.login.user, Key: s.conn.login.pass.Key},
		Command: line, Env: s.env, Terminal: s.terminal,
		In: s.streams, Out: guardedWriter{s.streams, s.channel, &s.conn.out},
		Err: guardedWriter{s.streams, s.channel.Stderr(), &s.conn.out},
	}
}

func (s *session) refuseVariables(client *dispatch.Client) {
	s.conn.server.Metrics.Refused(refusedVariables)
	client.Complain(fmt.Sprintf("some environment variables were refused: the limit is %d, of %d bytes each",
		maxVariables, maxVariableBytes))
}

// advance moves the session to a later state, if it has not got there yet, and
// sets the deadline for the client's next step.
func (s *session) advance(to state) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state >= to {
		return false
	}
	s.state = to
	switch {
	case to == opened && s.conn.server.Stopping.Err() != nil: // drain may have come too early
		s.deadline.Reset(hangUpGrace)
	case to == opened || to == exited:
		s.deadline.Reset(s.conn.server.Timeouts.Stall)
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
	defer s.conn.RecoverPanic()
	if s.advance(running) {
		s.exit(1)
	} else if s.at(exited) {
		s.conn.Drop(admission.EndStalled)
	}
}

// interrupt ends the request, and tells the player why. A command that is
// still on its way gets a moment to arrive and be told.
func (s *session) interrupt(why error) {
	s.request.Cancel(why)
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
