package server_test

import (
	"net"
	"net/netip"
	"testing"

	"github.com/pires/go-proxyproto"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func TestAnInvitationNamesTheAddressThatTheClientReached(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--trusted-proxies", "127.0.0.1")
	_, port, _ := net.SplitHostPort(s.Addr)
	wantContains(t, s.Player("ann").Output("challenge"), "ssh -p "+port+" -t 127.0.0.1 join")
	for reached, want := range map[string]string{
		"192.0.2.9:2200":     "ssh -p 2200 -t 192.0.2.9 join",
		"[2001:db8::9]:22":   "ssh -t 2001:db8::9 join",
		"[2001:db8::9]:2200": "ssh -p 2200 -t 2001:db8::9 join",
	} {
		for version := range byte(2) {
			wantContains(t, throughProxy(t, s, version+1, reached).Output("challenge"), want)
		}
	}
	named := start(t, admission.Timeouts{}, "--trusted-proxies", "127.0.0.1", "--public-address", "play.example")
	wantContains(t, throughProxy(t, named, 2, "192.0.2.9:2200").Output("challenge"), "ssh -t play.example join")
}

// throughProxy connects on loopback, with a header that says which address the client reached.
func throughProxy(t *testing.T, s *apptest.Server, version byte, reached string) *apptest.Client {
	t.Helper()
	destination := netip.MustParseAddrPort(reached)
	source := netip.AddrPortFrom(destination.Addr().Next(), 50000)
	header := proxyproto.HeaderProxyFromAddrs(version,
		net.TCPAddrFromAddrPort(source), net.TCPAddrFromAddrPort(destination))
	conn := dialTCP(t, s)
	_, err := header.WriteTo(conn)
	check(t, err)
	client, err := apptest.Handshake(t, conn, apptest.Login{Key: apptest.NewKey()})
	check(t, err)
	return client
}
