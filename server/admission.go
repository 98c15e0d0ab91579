package server

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"net/netip"
	"slices"

	"github.com/pires/go-proxyproto"

	"codebreaker/internal/tools/throttle"
)

const (
	softwareName = "Codebreaker"
	versionLine  = "SSH-2.0-" + softwareName + "\r\n"
)

// sendVersion speaks first. Some clients, like ssh-keyscan, wait for that, and
// readProxyHeader may be waiting for their first bytes.
func sendVersion(c *connection) *refusal {
	_, _ = c.write([]byte(versionLine))
	return nil
}

func takeServerSlot(c *connection) *refusal {
	if !c.server.slots.acquire(allNetworks, c) {
		return serverFull
	}
	return nil
}

// readProxyHeader takes the client's address from a trusted proxy's header, if
// one comes first. A proxy's own connections, like health checks, have none.
func readProxyHeader(c *connection) *refusal {
	if !slices.ContainsFunc(c.server.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(c.address) }) {
		return nil
	}
	reader := bufio.NewReader(c.Conn)
	if _, err := reader.Peek(1); err != nil {
		return nil // no header; the handshake fails in the same way
	}
	header, err := proxyproto.Read(reader)
	if err != nil && !errors.Is(err, proxyproto.ErrNoProxyProtocol) {
		return badHeader
	}
	if header != nil && header.Command.IsProxy() {
		if source, destination, ok := header.TCPAddrs(); ok {
			c.address, c.reached = addressOf(source), endpointOf(destination)
		}
	}
	buffered, _ := reader.Peek(reader.Buffered())
	c.buffered = bytes.Clone(buffered) // lets the reader's buffer go
	return nil
}

func checkBan(c *connection) *refusal {
	if !c.server.IsBanned(c.address) {
		return nil
	}
	told := *banned
	if c.server.BanTerms != nil {
		told.message += c.server.BanTerms(c.address)
	}
	return &told
}

func takeAddressSlot(c *connection) *refusal {
	if !c.address.IsLoopback() && !c.server.addressSlots.acquire(throttle.NetworkOf(c.address), c) {
		return addressFull
	}
	return nil
}

func (c *connection) releaseSlots() {
	c.server.addressSlots.release(throttle.NetworkOf(c.address), c)
	c.server.slots.release(allNetworks, c)
}

// addressOf returns a TCP peer's address in the form that prefixes match.
func addressOf(peer net.Addr) netip.Addr {
	tcp, _ := peer.(*net.TCPAddr)
	return tcp.AddrPort().Addr().Unmap().WithZone("")
}

// endpointOf is addressOf with the port.
func endpointOf(end net.Addr) netip.AddrPort {
	tcp, _ := end.(*net.TCPAddr)
	return netip.AddrPortFrom(addressOf(end), tcp.AddrPort().Port())
}
