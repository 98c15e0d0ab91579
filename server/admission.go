package server

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"
)

const (
	softwareName = "Codebreaker"
	versionLine  = "SSH-2.0-" + softwareName + "\r\n"

	// Reason codes of SSH_MSG_DISCONNECT, from RFC 4253, section 11.1.
	hostNotAllowed     = 1
	protocolError      = 2
	tooManyConnections = 12

	maxFarewells = 256 // refused sockets kept open at once
	farewellTime = time.Second
)

// refusal turns a connection away before the handshake.
type refusal struct {
	reason  string
	code    uint32
	message string
}

var (
	serverFull  = &refusal{refusedFull, tooManyConnections, "the server is full; try again in a few minutes"}
	addressFull = &refusal{refusedPerAddress, tooManyConnections, "too many connections from your address; close one and try again"}
	banned      = &refusal{refusedBanned, hostNotAllowed, "your address is banned from this server"}
	badHeader   = &refusal{refusedProxyHeader, protocolError, "the proxy sent an invalid PROXY protocol header"}
)

// admit decides on a connection before any cryptography is spent on it.
func (s *server) admit(c *connection) *refusal {
	// The slot is taken first, so that a proxy's slow headers are counted too.
	if !s.slots.acquire(allNetworks, c) {
		return serverFull
	}
	trusted := slices.ContainsFunc(s.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(c.address) })
	if trusted && c.readProxyHeader() != nil {
		return badHeader
	}
	if s.IsBanned(c.address) {
		return banned
	}
	if !c.address.IsLoopback() && !s.networkSlots.acquire(networkOf(c.address), c) {
		return addressFull
	}
	return nil
}

func (c *connection) releaseSlots() {
	c.server.networkSlots.release(networkOf(c.address), c)
	c.server.slots.release(allNetworks, c)
}

// networkOf is what one subscriber holds: an IPv4 address, or an IPv6 /64.
func networkOf(address netip.Addr) netip.Prefix {
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}

// addressOf returns a TCP peer's address in the form that prefixes match.
func addressOf(peer net.Addr) netip.Addr {
	tcp, _ := peer.(*net.TCPAddr)
	return tcp.AddrPort().Addr().Unmap().WithZone("")
}

// readProxyHeader takes the client's address from a PROXY protocol header, if
// one comes first. A proxy's own connections, like health checks, have none.
func (c *connection) readProxyHeader() error {
	reader := bufio.NewReader(c.Conn)
	if _, err := reader.Peek(1); err != nil {
		return nil // no header; the handshake meets the same end
	}
	header, err := proxyproto.Read(reader)
	if err != nil && !errors.Is(err, proxyproto.ErrNoProxyProtocol) {
		return err
	}
	if header != nil && header.Command.IsProxy() {
		if source, _, ok := header.TCPAddrs(); ok {
			c.address = addressOf(source)
		}
	}
	early, _ := reader.Peek(reader.Buffered())
	c.early = bytes.Clone(early) // lets the reader's buffer go
	return nil
}

// refuse tells the client why it may not come in. Clients print the text of a
// disconnect message, which needs no key exchange; they hide other text.
func (c *connection) refuse(r *refusal) {
	c.releaseSlots()
	if c.alive.Err() != nil {
		return // it ended while it waited
	}
	c.server.Metrics.Refused(r.reason)
	c.end(ending(r.reason))
	conn := c.Conn
	_ = conn.SetDeadline(time.Now().Add(farewellTime))
	_, _ = conn.Write(r.packet())
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.CloseWrite()
	}

	// Closing a socket with unread input resets it, and the reason may be lost.
	defer c.server.farewells.Add(-1)
	if c.server.farewells.Add(1) <= maxFarewells {
		_, _ = io.CopyN(io.Discard, conn, inputBurst)
	}
}

// packet frames the refusal as RFC 4253, section 6, lays out.
func (r *refusal) packet() []byte {
	payload := gossh.Marshal(struct {
		Code              uint32 `sshtype:"1"`
		Message, Language string
	}{Code: r.code, Message: r.message})
	const headerBytes, block, minPadding = 5, 8, 4
	padding := minPadding + (block-(headerBytes+len(payload)+minPadding)%block)%block
	packet := binary.BigEndian.AppendUint32(nil, uint32(1+len(payload)+padding))
	return slices.Concat(packet, []byte{byte(padding)}, payload, make([]byte, padding))
}
