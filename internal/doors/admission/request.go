package admission

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/tools/problem"
)

// ErrClientGone marks a failure that only means that the client has left.
var ErrClientGone = errors.New("the client has gone")

// Request is one command on a connection.
type Request struct {
	// Cancel ends the request. If the cause is a problem error, the player is shown it.
	Cancel context.CancelCauseFunc

	ctx     context.Context
	conn    *Connection
	lastKey atomic.Int64 // a duration since the connection began

	mu   sync.Mutex
	idle *time.Timer // nil while no player is watched for idleness
}

// NewRequest may be called before the command is known. The caller must Cancel.
func (c *Connection) NewRequest() *Request {
	r := &Request{conn: c}
	r.ctx, r.Cancel = context.WithCancelCause(c.Alive)
	r.KeyPressed()
	return r
}

// KeyPressed starts the idle time afresh. Packets do not, as keepalives supply them for ever.
func (r *Request) KeyPressed() { r.lastKey.Store(int64(time.Since(r.conn.began))) }

// Run carries out the client's command, and returns its exit status. It fills in the visitor's
// address, and the one that was reached unless the door has a better one for ssh lines.
func (r *Request) Run(client *dispatch.Client) int {
	r.prepare(client)
	defer r.stopWatchingIdle()
	result := r.conn.admission.Handler(r.ctx, client)
	return r.record(&result)
}

// prepare is apart from Run, whose frame is on the stack for the whole request.
func (r *Request) prepare(client *dispatch.Client) {
	c := r.conn
	c.admission.starts.wait(r.ctx, c.Address)
	if len(client.Command) > command.MaxLine {
		c.admission.Metrics.Refused(refusedCommand) // the parser tells the client
	}
	client.Visitor.Address, client.Entered = c.Address, r.watchIdle
	client.Visitor.Reached = cmp.Or(client.Visitor.Reached, c.Reached.String())
}

// Refuse takes the place of Run for a client that may not run anything, and tells it why.
func (r *Request) Refuse(client *dispatch.Client, why error) int {
	client.Complain(problem.Message(why))
	return r.record(&dispatch.Result{Command: "unknown", Status: 1, Err: why})
}

// record counts a request, and keeps what the connection's log line says of it.
func (r *Request) record(result *dispatch.Result) (status int) {
	c := r.conn
	switch {
	case problem.CodeOf(result.Err) != problem.Internal:
	case r.ctx.Err() != nil, errors.Is(result.Err, ErrClientGone):
		result.Err = nil // the client went away, which is no fault of the server's
	case result.Status != 0:
		c.admission.Log.Error("request failed", "command", result.Command, "error", result.Err)
	}
	c.admission.Metrics.Requested(result.Command, result.Status)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.served++
	c.lastResult = *result
	return result.Status
}

// watchIdle cancels the request once its player has walked away.
func (r *Request) watchIdle(player *arena.Session) {
	if timeout := r.conn.admission.Timeouts.Idle; timeout > 0 {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.idle = r.conn.After(timeout, func() {
			r.checkIdle(player.IdleFor(time.Since(r.conn.began)-time.Duration(r.lastKey.Load())), timeout)
		})
	}
}

func (r *Request) checkIdle(idle, timeout time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.idle == nil:
	case idle < timeout:
		r.idle.Reset(timeout - idle)
	default:
		const text = "disconnected for being idle: no key was pressed for %s"
		r.Cancel(problem.New(problem.Idle, text, shortDuration(timeout)))
	}
}

func (r *Request) stopWatchingIdle() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.idle != nil {
		r.idle.Stop()
		r.idle = nil
	}
}

// shortDuration writes 30m for 30m0s, and 2h for 2h0m0s.
func shortDuration(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
