package server

import (
	"encoding/binary"
	"io"
	"net"
	"slices"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	// Reason codes of SSH_MSG_DISCONNECT, from RFC 4253, section 11.1.
	hostNotAllowed     = 1
	protocolError      = 2
	tooManyConnections = 12

	maxLingering = 256 // refused sockets kept open at once
	lingerTime   = time.Second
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

// refuse tells the client why it may not come in. Clients print the text of a
// disconnect message, which needs no key exchange; they hide other text.
func (c *connection) refuse(r *refusal) {
	c.releaseSlots()
	if c.alive.Err() != nil {
		return // it ended while it waited
	}
	c.server.Metrics.Refused(r.reason)
	c.end(endReason(r.reason))
	conn := c.Conn
	_ = conn.SetDeadline(time.Now().Add(lingerTime))
	_, _ = conn.Write(r.packet())
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.CloseWrite()
	}

	// Closing a socket with unread input resets it, and the reason may be lost.
	defer c.server.lingering.Add(-1)
	if c.server.lingering.Add(1) <= maxLingering {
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
