package server_test

import (
	"io"
	"net"
	"testing"

	"github.com/pires/go-proxyproto"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func TestMaxConnections(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Login: never}, "--max-connections", "3")
	dialTCP(t, s) // a socket that has not logged in holds a slot too
	first, last := s.Player("alice"), s.Player("bob")
	awaitConnections(t, s, 3)
	wantWin(t, last)

	_, err := s.Dial(apptest.Login{})
	wantError(t, err, "the server is full")
	wantRefusals(t, s, "server_full", 1)

	first.Close()
	awaitEnd(s, "closed")
	wantWin(t, s.Player("carol"))
}

func TestMaxPerAddress(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ first, second, over, other string }{
		"IPv4":        {"192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"},
		"IPv6 by /64": {"2001:db8::1", "2001:db8::2", "2001:db8::ffff:ffff:ffff:ffff", "2001:db8:0:1::1"},
		"IPv4 mapped": {"192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, admission.Timeouts{}, "--max-per-address", "2", "--trusted-proxies", "127.0.0.0/8")
			first := s.Connect(apptest.Login{From: c.first})
			wantWin(t, s.Connect(apptest.Login{From: c.second}))

			_, err := s.Dial(apptest.Login{From: c.over})
			wantError(t, err, "too many connections from your address")
			wantRefusals(t, s, "address_full", 1)
			wantWin(t, s.Connect(apptest.Login{From: c.other}))

			first.Close()
			awaitEnd(s, "closed")
			wantWin(t, s.Connect(apptest.Login{From: c.over}))
		})
	}
}

func TestAHundredGetInFromOneAddressByDefault(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Login: never}, "--trusted-proxies", "127.0.0.1")
	for range 99 {
		_, err := apptest.ProxyHeader(1, "192.0.2.1").WriteTo(dialTCP(t, s))
		check(t, err)
	}
	awaitConnections(t, s, 99)
	wantWin(t, s.Connect(apptest.Login{From: "192.0.2.1"}))
	_, err := s.Dial(apptest.Login{From: "192.0.2.1"})
	wantError(t, err, "too many connections from your address")
}

func TestLoopbackHasNoLimitOfItsOwn(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--max-per-address", "1")
	s.Player("alice")
	wantWin(t, s.Player("bob"))
}

// prefixed sends a header in the same packet as the client's first bytes.
type prefixed struct {
	net.Conn
	header []byte
}

func (p *prefixed) Write(data []byte) (int, error) {
	_, err := p.Conn.Write(append(p.header, data...))
	p.header = nil
	return len(data), err
}

func TestAProxyHeaderIsBelievedOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	local := &proxyproto.Header{Version: 2, Command: proxyproto.LOCAL, TransportProtocol: proxyproto.UNSPEC}
	for name, c := range map[string]struct {
		trusted string
		header  *proxyproto.Header
		want    string
	}{
		"version 1":        {"10.0.0.0/8,127.0.0.1", apptest.ProxyHeader(1, "192.0.2.7"), "192.0.2.7"},
		"version 2":        {"127.0.0.1", apptest.ProxyHeader(2, "2001:db8::7"), "2001:db8::7"},
		"the proxy itself": {"127.0.0.1", local, "127.0.0.1"},
		"no header":        {"127.0.0.1", nil, "127.0.0.1"},
		"another network":  {"10.0.0.0/8", apptest.ProxyHeader(1, "192.0.2.7"), "127.0.0.1"},
		"by default":       {"", apptest.ProxyHeader(1, "192.0.2.7"), "127.0.0.1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, admission.Timeouts{}, "--trusted-proxies", c.trusted)
			conn := &prefixed{Conn: dialTCP(t, s)}
			if c.header != nil {
				var err error
				conn.header, err = c.header.Format()
				check(t, err)
			}
			client, err := apptest.Handshake(t, conn, apptest.Login{})
			check(t, err)
			wantWin(t, client)
			client.Close()
			awaitEnd(s, "closed")
			wantContains(t, s.Log.String(), `"address":"`+c.want+`"`)
		})
	}
}

func TestABadProxyHeaderIsRefused(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--trusted-proxies", "127.0.0.1")
	conn := dialTCP(t, s)
	_, err := io.WriteString(conn, "PROXY TCP4 nonsense\r\n")
	check(t, err)
	wantContains(t, readToEnd(t, conn), "invalid PROXY protocol header")
	wantRefusals(t, s, "proxy_header", 1)
}

func TestASlowProxyHeaderHoldsUpNobody(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Login: never}, "--trusted-proxies", "127.0.0.1")
	dialTCP(t, s)
	_, err := io.WriteString(dialTCP(t, s), "PRO")
	check(t, err)
	wantWin(t, s.Connect(apptest.Login{From: "192.0.2.1"}))
}
