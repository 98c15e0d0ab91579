package server

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/tools/problem"
)

const (
	softwareName = "Codebreaker"
	versionLine  = "SSH-2.0-" + softwareName + "\r\n"
)

// connection is the admission.Protocol of one SSH client. It has no goroutine
// beyond those of the SSH library.
type connection struct {
	*admission.Connection
	server *server
	out    batch

	loginClient      gossh.ServerPreAuthConn // set before the first try at logging in
	securityKeyAsked atomic.Bool             // one has been asked to sign, and the library has given no verdict

	requests        sync.WaitGroup // running handlers
	pendingChannels atomic.Int32   // calls of serveChannel under way

	mu       sync.Mutex
	login    *login      // nil until authentication succeeds, and fixed from then on
	unused   *time.Timer // runs while a client that has logged in has no session
	sessions []*session
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection {
	return ctx.Value(connectionKey{}).(*connection)
}

// open sends the server's version. Some clients, like ssh-keyscan, wait for that,
// and ReadAddress may be waiting for their first bytes.
func (s *server) open(conn *admission.Connection) admission.Protocol {
	_, _ = conn.Write([]byte(versionLine))
	return &connection{Connection: conn, server: s, out: batch{socket: conn}}
}

// Write is called by the SSH library, which does not know that open has sent the version.
func (c *connection) Write(p []byte) (int, error) {
	if string(p) == versionLine {
		return len(p), nil
	}
	return c.out.Write(p)
}

func (c *connection) ReadAddress() *admission.Refusal { return c.ReadProxyHeader() }

// Serve has the library call loginConfig, and then serveChannel for each channel.
func (c *connection) Serve() {
	c.server.ssh.HandleConn(c)
	c.mu.Lock()
	c.Drop(admission.EndClosed) // under the lock, so that startRequest adds no more
	if c.unused != nil {
		c.unused.Stop()
	}
	c.mu.Unlock()
	c.requests.Wait()
}

func (c *connection) setLogin(l login) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.login, c.unused = &l, c.After(c.server.Timeouts.Unused, c.expire)
}

func (c *connection) Ping() {
	if peer, ok := c.login.ssh.Value(ssh.ContextKeyConn).(gossh.Conn); ok {
		_, _, _ = peer.SendRequest("keepalive@openssh.com", true, nil)
	}
}

func (c *connection) CheckBacklog() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.sessions {
		if s.streams != nil {
			s.streams.limitBacklog()
		}
	}
}

// expire ends a connection that has gone too long without a session.
func (c *connection) expire() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case len(c.sessions) > 0: // one opened just as the timer fired
	case c.server.Stopping.Err() != nil:
		c.Drop(admission.EndShutdown)
	case c.revoked():
		c.Drop(admission.EndRevoked)
	default:
		c.Drop(admission.EndUnused)
	}
}

// serveChannel gets a goroutine from the library for each channel that the
// client asks for. They would pile up behind refusals that it does not read.
func (c *connection) serveChannel(newChannel gossh.NewChannel) {
	defer c.RecoverPanic()
	defer c.pendingChannels.Add(-1)
	switch {
	case c.pendingChannels.Add(1) > maxPendingChannels:
		c.Drop(admission.EndFlood)
	case newChannel.ChannelType() == "session":
		c.serveSession(newChannel)
	default:
		c.server.Metrics.Refused(refusedForwarding)
		_ = newChannel.Reject(gossh.Prohibited, "this server only hosts games, and forwards nothing")
	}
}

// addSession counts a session against the connection, or says why it cannot be had.
func (c *connection) addSession(s *session) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.sessions) >= maxChannels { // the client may have just closed one
		c.mu.Unlock()
		time.Sleep(closeGrace)
		c.mu.Lock()
	}
	if c.server.Stopping.Err() != nil {
		return admission.ErrShutdown
	}
	if c.revoked() {
		return errAccessRevoked
	}
	if len(c.sessions) >= maxChannels {
		c.server.Metrics.Refused(refusedChannels)
		return problem.New(problem.Busy, "too many open channels on this connection: the limit is %d", maxChannels)
	}
	c.sessions = append(c.sessions, s)
	c.unused.Stop()
	return nil
}

func (c *connection) removeSession(s *session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions = slices.DeleteFunc(c.sessions, func(other *session) bool { return other == s })
	switch {
	case len(c.sessions) > 0 || c.Alive.Err() != nil:
	case c.server.Stopping.Err() != nil || c.revoked():
		c.unused.Reset(hangUpGrace)
	default:
		c.unused.Reset(c.server.Timeouts.Unused)
	}
}

// startRequest runs a request, unless the connection has ended.
func (c *connection) startRequest(request func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Alive.Err() == nil {
		c.requests.Go(request)
	}
}

func (c *connection) Drain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.sessions {
		s.interrupt(admission.ErrShutdown)
	}
	if len(c.sessions) == 0 {
		c.Drop(admission.EndShutdown)
	}
}
