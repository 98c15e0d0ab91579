package app

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"time"
)

// banner is what a server prints once it is ready.
type banner struct {
	listening net.Addr
	metrics   net.Addr // nil if off
	public    string
	hostKey   string
}

func (b banner) print(out io.Writer) {
	host, port, _ := net.SplitHostPort(b.public)
	try := "ssh -p " + port + " " + host
	if port == "22" {
		try = "ssh " + host
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Codebreaker is listening on %s\n", b.listening)
	if b.metrics != nil {
		fmt.Fprintf(&text, "  Metrics:   http://%s/metrics\n", b.metrics)
	}
	fmt.Fprintf(&text, "  Host key:  %s (ED25519)\n", b.hostKey)
	fmt.Fprintf(&text, "  Play:      %s\n", try)
	fmt.Fprint(out, text.String())
}

// reachableAddress stands in for --public-address: it works from this machine.
func reachableAddress(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", strconv.Itoa(address.Port))
	}
	return address.String()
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
