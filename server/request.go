package server

import (
	"errors"
	"fmt"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/tools/problem"
)

func (s *session) reportRefusals(line string) {
	if s.envRefused {
		s.conn.server.Metrics.Refused(refusedVariables)
		s.complain(fmt.Sprintf("some environment variables were refused: the limit is %d, of %d bytes each", maxVariables, maxVariableBytes))
	}
	if len(line) > command.MaxLine {
		s.conn.server.Metrics.Refused(refusedCommand) // the parser tells the client
	}
}

func (s *session) complain(text string) {
	newline := "\n"
	if s.terminal != nil {
		newline = "\r\n"
	}
	fmt.Fprint(s.streams.writer(s.channel.Stderr()), "codebreaker: ", text, newline)
}

func (s *session) runHandler(line string) dispatch.Result {
	if err := s.authorize(); err != nil {
		s.complain(problem.Message(err))
		return dispatch.Result{Command: "unknown", Status: 1, Err: err}
	}
	defer s.stopWatchingIdle()
	return s.conn.server.Handler(s.ctx, s.client(line))
}

func (s *session) client(line string) *dispatch.Client {
	c := s.conn
	return &dispatch.Client{
		Visitor: arena.Visitor{
			User: c.login.user, Key: c.login.pass.Key, Address: c.address, Reached: c.reached.String(), Admin: s.admin,
		},
		Command:  line,
		In:       s.streams,
		Out:      s.streams.writer(s.channel),
		Err:      s.streams.writer(s.channel.Stderr()),
		Env:      s.env,
		Terminal: s.terminal,
		Entered:  s.watchIdle,
	}
}

// record counts a request, and keeps what the connection's log line says of it.
func (s *session) record(result *dispatch.Result) {
	c := s.conn
	switch {
	case problem.CodeOf(result.Err) != problem.Internal:
	case s.ctx.Err() != nil, errors.Is(result.Err, errClientGone):
		result.Err = nil // the client went away, which is no fault of the server's
	case result.Status != 0:
		c.server.Log.Error("request failed", "command", result.Command, "error", result.Err)
	}
	c.server.Metrics.Requested(result.Command, result.Status)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.served++
	c.lastResult = *result
}
