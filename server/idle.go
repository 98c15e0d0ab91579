package server

import (
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/tools/problem"
)

// watchIdle cancels the request once its player has walked away. It counts
// keystrokes and not packets, which keepalives would supply for ever.
func (s *session) watchIdle(player *arena.Session) {
	if timeout := s.conn.server.Timeouts.Idle; timeout > 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.idle = s.conn.after(timeout, func() { s.checkIdle(player.IdleFor(s.streams.sinceLastKey()), timeout) })
	}
}

func (s *session) checkIdle(idle, timeout time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.idle == nil:
	case idle < timeout:
		s.idle.Reset(timeout - idle)
	default:
		s.cancel(problem.New(problem.Idle, "disconnected for being idle: no key was pressed for %s", shortDuration(timeout)))
	}
}

func (s *session) stopWatchingIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.idle != nil {
		s.idle.Stop()
		s.idle = nil
	}
}

// shortDuration writes 30m for 30m0s, and 2h for 2h0m0s.
func shortDuration(d time.Duration) string {
	text := d.String()
	if d%time.Hour == 0 {
		return strings.TrimSuffix(text, "0m0s")
	}
	if d%time.Minute == 0 {
		return strings.TrimSuffix(text, "0s")
	}
	return text
}
