package admission

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"runtime/debug"
	"sync"
	"time"

	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/problem"
)

// Protocol is a door's part of one connection.
type Protocol interface {
	// ReadAddress sets the connection's Address, if a trusted proxy has passed one on.
	ReadAddress() *Refusal
	// Refuse tells the client why it is turned away. The socket has a short deadline.
	Refuse(*Refusal)
	// Serve logs the client in, and returns once it has gone and its requests have ended.
	Serve()
	// Ping waits for a client that is logged in to answer, or for the connection to end.
	Ping()
	// CheckBacklog is called in each keepalive interval, to drop a client whose unread input piles up.
	CheckBacklog()
	// CheckAccess ends the requests that the client may no longer run.
	CheckAccess()
	// Drain ends the requests with ErrShutdown, and the connection after the last of them.
	Drain()
}

// Connection is one client, from accept to its log line. It has timers, but no
// goroutine beyond the one that serves it.
type Connection struct {
	*socket
	Address netip.Addr     // the client's, even behind a trusted proxy
	Reached netip.AddrPort // what the client connected to, which may be that proxy

	admission *Admission
	protocol  Protocol

	mu         sync.Mutex
	software   string      // the family of the client's software; "" until it has logged in
	key        string      // the fingerprint that it logged in with
	timer      *time.Timer // for the time to log in, and then for keepalives
	probe      *probe      // nil unless one is under way
	served     int
	lastResult dispatch.Result
}

func (a *Admission) newConnection(conn net.Conn) *Connection {
	c := &Connection{socket: newSocket(conn, a.Timeouts.Stall), admission: a}
	c.Address, c.Reached = endpointOf(conn.RemoteAddr()).Addr(), endpointOf(conn.LocalAddr())
	return c
}

func (c *Connection) serve(open func(*Connection) Protocol) {
	a := c.admission
	defer c.finish()
	defer c.RecoverPanic()
	defer c.releaseSlots()
	c.protocol = open(c)
	c.mu.Lock()
	c.timer = c.After(a.Timeouts.Login, c.expireLogin)
	c.mu.Unlock()
	defer context.AfterFunc(a.Stopping, c.drain)()
	defer context.AfterFunc(a.drainExpired, func() { c.Drop(EndShutdown) })()

	if refusal := c.check(); refusal != nil {
		c.refuse(refusal)
		return
	}
	defer a.Metrics.Connected()()
	c.protocol.Serve()
}

// RecoverPanic makes a panic the end of this connection alone. It must be deferred.
func (c *Connection) RecoverPanic() {
	if cause := recover(); cause != nil {
		c.admission.Log.Error("panic", "panic", cause, "stack", string(debug.Stack()))
		c.Drop(endPanic)
	}
}

// After is time.AfterFunc, but a panic in f does not end the process.
func (c *Connection) After(wait time.Duration, f func()) *time.Timer {
	return time.AfterFunc(wait, func() {
		defer c.RecoverPanic()
		f()
	})
}

// LoggedIn ends the time to log in, and starts the keepalives. Both values are
// logged, so neither may be text that the client chose.
func (c *Connection) LoggedIn(software, key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.software, c.key = software, key
	c.timer.Stop()
	c.timer = c.After(c.admission.Timeouts.Keepalive, c.keepAlive)
}

// LoginRefused counts and logs a try at logging in. Neither value may be text that the client chose.
func (c *Connection) LoginRefused(reason, key string) {
	c.admission.Metrics.Refused(reason)
	c.admission.Log.Info("login refused", "address", c.Address.String(), "reason", reason, "key", key)
}

func (c *Connection) isLoggedIn() bool { return c.software != "" }

func (c *Connection) expireLogin() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch left := promptTimeout - time.Since(c.began); {
	case c.isLoggedIn(): // just as the timer fired
	case c.loginBegan() && left > 0:
		c.timer.Reset(left)
	default:
		c.Drop(endLoginTimeout)
	}
}

func (c *Connection) drain() {
	defer c.RecoverPanic()
	c.protocol.Drain()
}

// finish stops the timer and writes the connection's log line, in which no
// value is text that the client chose.
func (c *Connection) finish() {
	c.Drop(EndClosed)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer != nil {
		c.timer.Stop()
	}

	end, last := context.Cause(c.Alive).Error(), &c.lastResult
	if end == EndClosed && !c.isLoggedIn() {
		end = EndNoLogin
	}
	level := slog.LevelInfo
	if end == EndNoLogin && c.Received() == 0 {
		level = slog.LevelDebug // a load balancer's health check
	}
	fields := []any{"address", c.Address.String(), "end", end}
	if c.isLoggedIn() {
		fields = append(fields, "client", c.software, "key", c.key, "requests", c.served)
	}
	if c.served > 0 {
		fields = append(fields, "name", last.Player, "command", last.Command, "status", last.Status)
	}
	if last.Err != nil {
		fields = append(fields, "problem", string(problem.CodeOf(last.Err)))
	}
	fields = append(fields, "seconds", float64(time.Since(c.began).Milliseconds())/1000,
		"received", c.Received(), "sent", c.sent.Load())
	c.admission.Metrics.Closed(end)
	c.admission.Log.Log(context.Background(), level, "connection", fields...)
}
