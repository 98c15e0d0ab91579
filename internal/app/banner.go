package app

import (
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"

	"codebreaker/internal/state/views"
)

// banner is what a server prints once it is ready.
type banner struct {
	listening net.Addr
	metrics   net.Addr // nil if off
	web       string   // "" if off
	public    string
	hostKey   string
	access    string
}

func (b banner) print(out io.Writer) {
	var text strings.Builder
	fmt.Fprintf(&text, "Codebreaker is listening on %s\n", b.listening)
	if b.metrics != nil {
		fmt.Fprintf(&text, "  Metrics:   http://%s/metrics\n", b.metrics)
	}
	fmt.Fprintf(&text, "  Host key:  %s (ED25519)\n", b.hostKey)
	fmt.Fprintf(&text, "  Access:    %s\n", b.access)
	if b.web != "" {
		fmt.Fprintf(&text, "  Web:       %s\n", b.web)
	}
	fmt.Fprintf(&text, "  Play:      %s\n", views.Invitation{Server: b.public})
	fmt.Fprint(out, text.String())
}

// reachableAddress is for the start-up lines without --public-address: it works from this machine.
func reachableAddress(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", strconv.Itoa(address.Port))
	}
	return address.String()
}
