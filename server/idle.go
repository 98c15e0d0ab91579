package server

import (
	"context"
	"strings"
	"sync"
	"time"

	"codebreaker/internal/problem"
)

// idleWatch cancels a request whose player has walked away. It counts
// keystrokes and not packets, which keepalives would supply for ever.
type idleWatch struct {
	timeout      time.Duration // zero for none
	after        func(time.Duration, func()) *time.Timer
	sinceLastKey func() time.Duration
	cancel       context.CancelCauseFunc

	mu    sync.Mutex
	timer *time.Timer // nil while not watching
}

// start begins to watch. idleFor takes off the time spent watching or waiting
// in a room, which is not idleness.
func (w *idleWatch) start(idleFor func(sinceLastKey time.Duration) time.Duration) {
	if w.timeout == 0 {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = w.after(w.timeout, func() { w.check(idleFor(w.sinceLastKey())) })
}

func (w *idleWatch) check(idle time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.timer == nil:
	case idle < w.timeout:
		w.timer.Reset(w.timeout - idle)
	default:
		w.cancel(problem.New(problem.Idle, "disconnected for being idle: no key was pressed for %s", shortDuration(w.timeout)))
	}
}

func (w *idleWatch) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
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
