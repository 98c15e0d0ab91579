package app

import (
	"context"
	"io"
	"log/slog"
	"net"
	"time"
)

// watchSignals rereads the operator's files at each SIGHUP, and tells systemd of the stop.
func watchSignals(ctx context.Context, p Process, logger *slog.Logger, reload func()) {
	for {
		select {
		case <-p.Hangups:
			reload()
		case <-ctx.Done():
			notifySystemd(p, logger, "STOPPING=1")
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
