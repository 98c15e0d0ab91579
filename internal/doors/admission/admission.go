// Package admission decides who may connect and for how long, whatever the
// protocol. It holds the slots, the limits for each address, the bans, the time
// to log in, the idle time and draining, and it logs and counts each connection.
//
// A door implements [Protocol], and hands its listener to [Admission.Accept].
// Doors that share an Admission share its limits.
package admission

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/doors/metrics"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/stack"
	"codebreaker/internal/tools/wake"
)

// ErrShutdown is what a door tells its players when the server stops.
var ErrShutdown = problem.New(problem.Shutdown, "the server is stopping; please come back in a moment")

// Config is what New needs. Only TrustedProxies and Timeouts may be left out.
type Config struct {
	// Handler runs one request, and returns soon after its context ends.
	Handler func(context.Context, *dispatch.Client) dispatch.Result
	// CheckBan is asked about a client's address before the handshake. The client is shown its error.
	CheckBan func(netip.Addr) error

	MaxConnections int
	MaxPerAddress  int
	TrustedProxies []netip.Prefix
	Timeouts       Timeouts

	Log     *slog.Logger
	Metrics *metrics.Metrics
}

// Admission is what all the connections of a server share.
type Admission struct {
	Config
	Stopping context.Context // ends when the server begins to drain

	stop         func()
	drainExpired context.Context // ends when draining has run out of time
	expireDrain  func()
	slots        *slots // MaxConnections
	addressSlots *slots // MaxPerAddress
	starts       *startPacer
	sockets      chan struct{}  // holds a token for each open socket
	lingering    atomic.Int32   // refused sockets that are still open
	running      sync.WaitGroup // one for each connection
}

// New admits connections until ctx ends. The caller must Drain.
func New(ctx context.Context, config Config) *Admission {
	config.Timeouts = config.Timeouts.withDefaults()
	a := &Admission{Config: config, starts: newStartPacer(processorsBusy)}
	a.Stopping, a.stop = context.WithCancel(ctx)
	a.drainExpired, a.expireDrain = context.WithCancel(context.Background())
	a.fitDescriptors(descriptorLimit())
	a.slots, a.addressSlots = newSlots(a.MaxConnections), newSlots(a.MaxPerAddress)
	return a
}

// fitDescriptors keeps clients from taking the descriptors that the store needs.
func (a *Admission) fitDescriptors(limit int) {
	a.sockets = make(chan struct{}, max(limit-reservedDescriptors, limit/2))
	fit := max(cap(a.sockets)-spareDescriptors, cap(a.sockets)/2)
	if fit < a.MaxConnections {
		a.Log.Warn("too few file descriptors: taking fewer connections; raise ulimit -n", "descriptors", limit,
			"max_connections", fit, "descriptors_needed", a.MaxConnections+reservedDescriptors+spareDescriptors)
		a.MaxConnections = fit
	}
}

// Accept serves each connection with the Protocol that open gives for it. When
// the server begins to stop, it closes the listener and returns.
func (a *Admission) Accept(listener net.Listener, open func(*Connection) Protocol) (err error) {
	a.running.Add(1) // so that draining does not miss a connection that is being accepted
	defer a.running.Done()
	context.AfterFunc(a.Stopping, func() { listener.Close() })
	wake.KeepRunning(a.Stopping, a.Log, "accepting connections", func(context.Context) {
		for a.Stopping.Err() == nil && err == nil {
			err = a.acceptOne(listener, open)
		}
	})
	return err
}

// acceptOne waits until a descriptor is to spare. Other arrivals wait in the kernel's queue meanwhile.
func (a *Admission) acceptOne(listener net.Listener, open func(*Connection) Protocol) error {
	conn, err := listener.Accept()
	switch {
	case err == nil:
		select {
		case a.sockets <- struct{}{}:
			a.running.Go(func() {
				defer func() { <-a.sockets }()
				stack.Grow() // for the handshake
				a.newConnection(conn).serve(open)
			})
		case <-a.Stopping.Done():
			conn.Close()
		}
	case a.Stopping.Err() != nil:
	case errors.Is(err, net.ErrClosed):
		return err
	default:
		a.Log.Error("cannot accept a connection", "error", err)
		wake.After(a.Stopping, acceptPause)
	}
	return nil
}

// Drain tells every player that the server is stopping, and hangs up. It returns
// within Timeouts.Drain and half a second, whatever clients and the Handler do.
func (a *Admission) Drain() {
	a.stop()
	drained := make(chan struct{})
	go func() {
		a.running.Wait()
		close(drained)
	}()
	select {
	case <-drained:
		return
	case <-time.After(a.Timeouts.Drain):
	}
	a.expireDrain()
	a.Log.Warn("dropping the connections that did not end in time", "after", a.Timeouts.Drain.String())
	select {
	case <-drained:
	case <-time.After(dropGrace):
		a.Log.Warn("stopping with requests still running")
	}
}

// CheckAccess has every connection that is logged in check that it still may be.
func (a *Admission) CheckAccess() {
	for _, c := range a.slots.holdersOf(allNetworks) {
		c.protocol.CheckAccess()
	}
}
