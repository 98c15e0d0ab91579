package admission

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"

	"codebreaker/internal/tools/throttle"
)

// check is what a connection must pass before any cryptography. It returns nil, or the first refusal.
func (c *Connection) check() *Refusal {
	a := c.admission
	if !a.slots.acquire(allNetworks, c) { // ahead of the address, so that a proxy's slow headers are counted
		return &Refusal{RefusedFull, "the server is full; try again in a few minutes"}
	}
	if refusal := c.protocol.ReadAddress(); refusal != nil {
		return refusal
	}
	if err := a.CheckBan(c.Address); err != nil {
		return &Refusal{RefusedBanned, err.Error()}
	}
	if !c.Address.IsLoopback() && !a.addressSlots.acquire(throttle.NetworkOf(c.Address), c) {
		return &Refusal{RefusedPerAddress, "too many connections from your address; close one and try again"}
	}
	return nil
}

// Refusal turns a connection away before the handshake.
type Refusal struct {
	Reason  string // one of the Refused constants
	Message string // for the client
}

// IsProxy reports whether an address is a trusted proxy's.
func (a *Admission) IsProxy(address netip.Addr) bool {
	return slices.ContainsFunc(a.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// ReadProxyHeader takes the client's address from a trusted proxy's PROXY header,
// if one comes first. A proxy's own connections, like health checks, have none.
func (c *Connection) ReadProxyHeader() *Refusal {
	if !c.admission.IsProxy(c.Address) {
		return nil
	}
	reader := bufio.NewReader(c.Conn)
	if _, err := reader.Peek(1); err != nil {
		return nil // no header; the handshake fails in the same way
	}
	header, err := proxyproto.Read(reader)
	if err != nil && !errors.Is(err, proxyproto.ErrNoProxyProtocol) {
		return &Refusal{RefusedProxyHeader, "the proxy sent an invalid PROXY protocol header"}
	}
	if header != nil && header.Command.IsProxy() {
		if source, destination, ok := header.TCPAddrs(); ok {
			c.Address, c.Reached = endpointOf(source).Addr(), endpointOf(destination)
		}
	}
	buffered, _ := reader.Peek(reader.Buffered())
	c.buffered = bytes.Clone(buffered) // lets the reader's buffer go
	return nil
}

func (c *Connection) releaseSlots() {
	c.admission.addressSlots.release(throttle.NetworkOf(c.Address), c)
	c.admission.slots.release(allNetworks, c)
}

// refuse tells the client why it may not come in.
func (c *Connection) refuse(r *Refusal) {
	c.releaseSlots()
	if c.Alive.Err() != nil {
		return // it ended while it waited
	}
	c.admission.Metrics.Refused(r.Reason)
	_ = c.SetDeadline(time.Now().Add(lingerTime))
	c.protocol.Refuse(r)
	c.end(errors.New(r.Reason))
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		_ = tcp.CloseWrite()
	}

	// Closing a socket with unread input resets it, and the reason may be lost.
	defer c.admission.lingering.Add(-1)
	if c.admission.lingering.Add(1) <= maxLingering {
		_, _ = io.CopyN(io.Discard, c.Conn, InputBurst)
	}
}

// endpointOf returns one end of a TCP connection, in the form that prefixes match.
func endpointOf(end net.Addr) netip.AddrPort {
	tcp, _ := end.(*net.TCPAddr)
	return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap().WithZone(""), tcp.AddrPort().Port())
}
