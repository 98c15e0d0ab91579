package admission

import (
	"sync"
	"time"
)

// keepAlive runs at least once in each keepalive interval. It pings a silent
// client, and checks that input is not piling up. TCP's own keepalives are not
// enough, as the kernel of a suspended client goes on answering them.
func (c *Connection) keepAlive() {
	interval := c.admission.Timeouts.Keepalive
	// Waking the process costs more than a keepalive does, so connections fall
	// due together, on a grid.
	grid := interval / 18

	if c.silence() >= interval-grid {
		giveUp := time.AfterFunc(c.stall, func() { c.Drop(endUnresponsive) })
		c.protocol.Ping()
		giveUp.Stop()
	}

	c.protocol.CheckBacklog()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Alive.Err() == nil {
		due := time.Now().Add(max(interval-c.silence(), grid)).Round(grid)
		c.timer.Reset(time.Until(due))
	}
}

// probe is a ping that is sent because an arrival needs a slot.
type probe struct {
	conn      *Connection
	sent      time.Time
	lastInput time.Time     // before it was sent
	settled   chan struct{} // closed at the answer, or after probeTimeout
}

// startProbe returns the probe that is under way, or a new one. A client that
// has not logged in cannot be probed, and gets nil.
func (c *Connection) startProbe() *probe {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.isLoggedIn() || c.probe != nil {
		return c.probe
	}
	p := &probe{conn: c, sent: time.Now(), lastInput: c.lastInput(), settled: make(chan struct{})}
	c.probe = p
	go func() {
		defer c.RecoverPanic()
		settle := sync.OnceFunc(func() { close(p.settled) })
		defer settle()
		defer time.AfterFunc(probeTimeout, settle).Stop()
		c.protocol.Ping()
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
