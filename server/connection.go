package server

import (
	"context"
	"log/slog"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/problem"
)

// connection is one client, from accept to its log line. It has timers but no
// goroutine of its own beyond those of the SSH library.
type connection struct {
	*socket
	server  *server
	address netip.Addr     // the client's, even behind a trusted proxy
	reached netip.AddrPort // what the client connected to, which may be that proxy

	loginClient      gossh.ServerPreAuthConn // set before the first try at logging in
	securityKeyAsked atomic.Bool             // one has been asked to sign, and the library has given no verdict

	requests        sync.WaitGroup // running handlers
	pendingChannels atomic.Int32   // calls of serveChannel under way

	mu         sync.Mutex
	login      *login      // nil until authentication succeeds, and fixed from then on
	deadline   *time.Timer // runs while there is no session: to log in, then to open one
	keepalive  *time.Timer
	probe      *probe // nil unless one is under way
	sessions   []*session
	served     int
	lastResult dispatch.Result
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection {
	return ctx.Value(connectionKey{}).(*connection)
}

// serveSSH returns once the client has gone and its requests have ended, so
// that the connection holds its slots until then.
func serveSSH(c *connection) *refusal {
	defer c.server.Metrics.Connected()()
	c.server.ssh.HandleConn(c)
	c.mu.Lock()
	c.drop(endClosed) // under the lock, so that startRequest adds no more
	c.mu.Unlock()
	c.requests.Wait()
	return nil
}

// recoverPanic, when deferred, makes a panic the end of this connection alone.
func (c *connection) recoverPanic() {
	if cause := recover(); cause != nil {
		c.server.Log.Error("panic", "panic", cause, "stack", string(debug.Stack()))
		c.drop(endPanic)
	}
}

// after is time.AfterFunc, but a panic in f does not end the process.
func (c *connection) after(wait time.Duration, f func()) *time.Timer {
	return time.AfterFunc(wait, func() {
		defer c.recoverPanic()
		f()
	})
}

func (c *connection) loggedIn(l login) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.login = &l
	c.deadline.Reset(c.server.Timeouts.Unused)
	c.keepalive = c.after(c.server.Timeouts.Keepalive, c.keepAlive)
}

// expire ends a connection that has gone too long without a session.
func (c *connection) expire() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case len(c.sessions) > 0: // one opened just as the timer fired
	case c.server.stopping.Err() != nil:
		c.drop(endShutdown)
	case c.login == nil && c.keyExchangeBegan() && time.Since(c.began) < promptTimeout:
		c.deadline.Reset(promptTimeout - time.Since(c.began))
	case c.login == nil:
		c.drop(endLoginTimeout)
	case c.revoked():
		c.drop(endRevoked)
	default:
		c.drop(endUnused)
	}
}

// serveChannel gets a goroutine from the library for each channel that the
// client asks for. They would pile up behind refusals that it does not read.
func (c *connection) serveChannel(newChannel gossh.NewChannel) {
	defer c.recoverPanic()
	defer c.pendingChannels.Add(-1)
	switch {
	case c.pendingChannels.Add(1) > maxPendingChannels:
		c.drop(endFlood)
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
	if len(c.sessions) >= maxChannels {
		c.mu.Unlock()
		time.Sleep(closeGrace)
		c.mu.Lock()
	}
	if c.server.stopping.Err() != nil {
		return errShutdown
	}
	if c.revoked() {
		return errAccessRevoked
	}
	if len(c.sessions) >= maxChannels {
		c.server.Metrics.Refused(refusedChannels)
		return problem.New(problem.Busy, "too many open channels on this connection: the limit is %d", maxChannels)
	}
	c.sessions = append(c.sessions, s)
	c.deadline.Stop()
	return nil
}

func (c *connection) removeSession(s *session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions = slices.DeleteFunc(c.sessions, func(other *session) bool { return other == s })
	switch {
	case len(c.sessions) > 0 || c.alive.Err() != nil:
	case c.server.stopping.Err() != nil || c.revoked():
		c.deadline.Reset(hangUpGrace)
	default:
		c.deadline.Reset(c.server.Timeouts.Unused)
	}
}

// startRequest runs a request, unless the connection has ended.
func (c *connection) startRequest(request func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.alive.Err() == nil {
		c.requests.Go(request)
	}
}

// drain tells the connection's players that the server is stopping. The
// connection ends after the last of them.
func (c *connection) drain() {
	defer c.recoverPanic()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.sessions {
		s.interrupt(errShutdown)
	}
	if len(c.sessions) == 0 {
		c.drop(endShutdown)
	}
}

// finish stops the timers and writes the connection's log line, in which no
// value is text that the client chose.
func (c *connection) finish() {
	c.drop(endClosed)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deadline.Stop()

	end := context.Cause(c.alive).Error()
	if end == endClosed && c.login == nil {
		end = endNoLogin
	}
	level := slog.LevelInfo
	if end == endNoLogin && c.received.Load() == 0 {
		level = slog.LevelDebug // a load balancer's health check
	}
	fields := []any{"address", c.address.String(), "end", end}
	if c.login != nil {
		c.keepalive.Stop()
		fields = append(fields, "client", c.login.client, "key", c.login.pass.Key, "requests", c.served)
	}
	if c.served > 0 {
		fields = append(fields, "name", c.lastResult.Player, "command", c.lastResult.Command, "status", c.lastResult.Status)
	}
	if c.lastResult.Err != nil {
		fields = append(fields, "problem", string(problem.CodeOf(c.lastResult.Err)))
	}
	fields = append(fields, "seconds", float64(time.Since(c.began).Milliseconds())/1000,
		"received", c.received.Load(), "sent", c.sent.Load())
	c.server.Metrics.Closed(end)
	c.server.Log.Log(context.Background(), level, "connection", fields...)
}
