package app

import (
	"context"
	"io"
	"log/slog"
	"net"
	"time"
)

// onHangups calls handle at each SIGHUP, until ctx ends.
func onHangups(ctx context.Context, p Process, handle func()) {
	for {
		select {
		case <-p.Hangups:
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
