package server

import (
	"sync"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// ping waits for a logged-in client to answer, or for the connection to end.
// TCP's own keepalives are not enough, as the kernel of a suspended client goes
// on answering them.
func (c *connection) ping() {
	if peer, ok := c.login.ssh.Value(ssh.ContextKeyConn).(gossh.Conn); ok {
		_, _, _ = peer.SendRequest("keepalive@openssh.com", true, nil)
	}
}

// keepAlive runs at least once in each keepalive interval. It pings a silent
// client, and checks that input is not piling up.
func (c *connection) keepAlive() {
	interval := c.server.Timeouts.Keepalive
	// Waking the process costs more than a keepalive does, so connections fall
	// due together, on a grid.
	grid := interval / 18

	if c.silence() >= interval-grid {
		giveUp := time.AfterFunc(c.stall, func() { c.drop(endUnresponsive) })
		c.ping()
		giveUp.Stop()
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.sessions {
		if s.streams != nil {
			s.streams.limitBacklog()
		}
	}
	if c.alive.Err() == nil {
		due := time.Now().Add(max(interval-c.silence(), grid)).Round(grid)
		c.keepalive.Reset(time.Until(due))
	}
}

// probe is a ping that is sent because an arrival needs a slot.
type probe struct {
	conn      *connection
	sent      time.Time
	lastInput time.Time     // before it was sent
	settled   chan struct{} // closed at the answer, or after probeTimeout
}

// startProbe returns the probe that is under way, or a new one. A client that
// has not logged in cannot be probed, and gets nil.
func (c *connection) startProbe() *probe {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.login == nil || c.probe != nil {
		return c.probe
	}
	p := &probe{conn: c, sent: time.Now(), lastInput: c.lastInput(), settled: make(chan struct{})}
	c.probe = p
	go func() {
		defer c.recoverPanic()
		settle := sync.OnceFunc(func() { close(p.settled) })
		defer settle()
		defer time.AfterFunc(probeTimeout, settle).Stop()
		c.ping()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.probe = nil
	}()
	return p
}

// unanswered reports whether the time is up, and nothing at all has come.
func (p *probe) unanswered() bool {
	return time.Since(p.sent) >= probeTimeout && p.conn.lastInput().Equal(p.lastInput)
}
