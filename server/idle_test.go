package server

import (
	"context"
	"log/slog"
	"net"
	"testing"
	"time"
)

func TestAPanicInATimerEndsItsConnectionAlone(t *testing.T) {
	conn, _ := net.Pipe()
	c := &connection{socket: newSocket(conn, time.Hour), server: &server{Config: Config{Log: slog.New(slog.DiscardHandler)}}}
	c.server.Timeouts.Idle = time.Nanosecond
	s := &session{conn: c, streams: newStreams(nil, c.socket)}
	s.watchIdle(nil) // asking no player how long they have been idle panics
	<-c.alive.Done()
	if end := context.Cause(c.alive).Error(); end != endPanic {
		t.Errorf("the connection ended with %q", end)
	}
}

func TestTheIdleTimeoutIsWrittenBriefly(t *testing.T) {
	for _, want := range []string{"40s", "1m30s", "30m", "1h30m", "10h"} {
		timeout, _ := time.ParseDuration(want)
		if got := shortDuration(timeout); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
