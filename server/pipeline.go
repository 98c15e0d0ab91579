package server

import (
	"context"
	"net"
)

// connectionStages are a connection's way through the server, in order. The
// first refusal ends it. All but the last come before any cryptography.
var connectionStages = []func(*connection) *refusal{
	sendVersion,
	takeServerSlot, // ahead of the header, so that a proxy's slow headers are counted
	readProxyHeader,
	checkBan,
	takeAddressSlot,
	serveSSH, // loginMethods, then serveChannel for each channel and serveRequest for its command
}

func (s *server) serveConnection(conn net.Conn) {
	c := &connection{socket: newSocket(conn, s.Timeouts.Stall), server: s, address: addressOf(conn.RemoteAddr())}
	c.reached = endpointOf(conn.LocalAddr())
	defer c.finish()
	defer c.recoverPanic()
	defer c.releaseSlots()
	c.deadline = c.after(s.Timeouts.Login, c.expire)
	defer context.AfterFunc(s.stopping, c.drain)()
	defer context.AfterFunc(s.drainExpired, func() { c.drop(endShutdown) })()

	for _, stage := range connectionStages {
		if refused := stage(c); refused != nil {
			c.refuse(refused)
			return
		}
	}
}

// serveRequest is one command's way through the server.
func (s *session) serveRequest(line string) {
	defer s.conn.recoverPanic()
	s.reportRefusals(line)
	result := s.runHandler(line)
	s.record(&result)
	s.exit(result.Status)
}
