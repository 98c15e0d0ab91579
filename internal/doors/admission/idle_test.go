package admission

import (
	"context"
	"log/slog"
	"net"
	"testing"
	"time"
)

func TestAPanicInATimerEndsItsConnectionAlone(t *testing.T) {
	conn, _ := net.Pipe()
	a := New(t.Context(), Config{Log: slog.New(slog.DiscardHandler), Timeouts: Timeouts{Idle: time.Nanosecond}})
	c := a.newConnection(conn)
	c.NewRequest().watchIdle(nil) // asking no player how long they have been idle panics
	<-c.Alive.Done()
	if end := context.Cause(c.Alive).Error(); end != endPanic {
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
