package app

import (
	"context"
	"io"
	"log/slog"
	"net"
	"time"
)

// onEach calls handle for each event, until ctx ends.
func onEach[T any](ctx context.Context, events <-chan T, handle func()) {
	for {
		select {
		case <-events:
			handle()
		case <-ctx.Done():
			return
		}
	}
}

// notifySystemd sends a state to the service manager, if one is listening.
// The protocol is one datagram; see sd_notify(3).
func notifySystemd(p Process, log *slog.Logger, state string) {
	path := p.getenv("NOTIFY_SOCKET")
	if path == "" {
		return
	}
	conn, err := net.Dial("unixgram", path)
	if err == nil {
		defer conn.Close()
		_ = conn.SetDeadline(time.Now().Add(time.Second))
		_, err = io.WriteString(conn, state)
	}
	if err != nil {
		log.Warn("cannot notify systemd", "error", err)
	}
}
