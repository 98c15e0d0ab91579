// Package server is Codebreaker's SSH server: admission, login, limits and
// draining. It serves the codebreaker binary, and its Config holds that
// binary's internal types; it is not a library for other programs.
//
// pipeline.go lists the stages that a connection and its requests go through.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/access"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/doors/metrics"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// Config is what Serve needs. Only Timeouts, TrustedProxies, Gate and Reloaded may be left out.
type Config struct {
	HostKeys []gossh.Signer
	// Handler runs one request, and returns soon after its context ends.
	Handler func(context.Context, *dispatch.Client) dispatch.Result
	// IsAdmin is asked about a key's SHA256 fingerprint for each request.
	IsAdmin func(fingerprint string) bool
	// NeedsTouch is asked about the fingerprint of each key that is offered. It matters only for a security key.
	NeedsTouch func(fingerprint string) bool
	// IsBanned is asked about a client's address before the handshake.
	IsBanned func(netip.Addr) bool
	// BanTerms, if set, gives what follows "your address is banned from this server".
	BanTerms func(netip.Addr) string
	// Gate makes the server private.
	Gate *access.Gate
	// Reloaded receives when the answers of Gate and IsAdmin may have changed.
	Reloaded <-chan struct{}

	MaxConnections int
	MaxPerAddress  int
	TrustedProxies []netip.Prefix
	Timeouts       Timeouts

	Log     *slog.Logger
	Metrics *metrics.Metrics
}

type server struct {
	Config
	ssh          *ssh.Server
	slots        *slots          // MaxConnections
	addressSlots *slots          // MaxPerAddress
	sockets      chan struct{}   // holds a token for each open socket
	lingering    atomic.Int32    // refused sockets that are still open
	stopping     context.Context // ends when the server begins to drain
	drainExpired context.Context // ends when draining has run out of time
	running      sync.WaitGroup  // one for each connection, and watchAccess
}

var errShutdown = problem.New(problem.Shutdown, "the server is stopping; please come back in a moment")

// Serve answers SSH connections on listener until ctx ends. Then it closes the
// listener, tells every player and hangs up. It returns within
// Timeouts.Drain and half a second, whatever clients and the Handler do.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	defer listener.Close()
	if len(config.HostKeys) == 0 {
		// wish would write a key of its own into the working directory.
		return errors.New("the server has no host key")
	}
	config.Timeouts = config.Timeouts.withDefaults()
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	drainExpired, expireDrain := context.WithCancel(context.Background())
	defer expireDrain()
	s := &server{Config: config, stopping: stopping, drainExpired: drainExpired}
	s.fitDescriptors(descriptorLimit())
	s.slots, s.addressSlots = newSlots(s.MaxConnections), newSlots(s.MaxPerAddress)

	var err error
	s.ssh, err = wish.NewServer(wish.WithVersion(softwareName), s.useHostKeys, s.loginMethods, s.routeRequests)
	if err != nil {
		return err
	}

	s.running.Go(s.watchAccess)
	context.AfterFunc(stopping, func() { listener.Close() })
	wake.KeepRunning(stopping, s.Log, "accepting connections", func(context.Context) { err = s.accept(listener) })
	stop()
	s.drain(expireDrain)
	return err
}

// fitDescriptors keeps clients from taking the descriptors that the store needs.
func (s *server) fitDescriptors(limit int) {
	s.sockets = make(chan struct{}, max(limit-reservedDescriptors, limit/2))
	fit := max(cap(s.sockets)-spareDescriptors, cap(s.sockets)/2)
	if fit < s.MaxConnections {
		s.Log.Warn("too few file descriptors: taking fewer connections; raise ulimit -n", "descriptors", limit,
			"max_connections", fit, "descriptors_needed", s.MaxConnections+reservedDescriptors+spareDescriptors)
		s.MaxConnections = fit
	}
}

// routeRequests sends the library's callbacks to their connection.
func (s *server) routeRequests(srv *ssh.Server) error {
	srv.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
		ctx.SetValue(connectionKey{}, conn)
		return conn
	}
	srv.ChannelHandlers = map[string]ssh.ChannelHandler{
		"default": func(_ *ssh.Server, _ *gossh.ServerConn, newChannel gossh.NewChannel, ctx ssh.Context) {
			connectionOf(ctx).serveChannel(newChannel)
		},
	}
	// The library denies every global request; this one is worth counting.
	srv.RequestHandlers = map[string]ssh.RequestHandler{
		"tcpip-forward": func(ssh.Context, *ssh.Server, *gossh.Request) (bool, []byte) {
			s.Metrics.Refused(refusedForwarding)
			return false, nil
		},
	}
	return nil
}

func (s *server) accept(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			s.startConnection(conn)
		case s.stopping.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default:
			s.Log.Error("cannot accept a connection", "error", err)
			wake.After(s.stopping, acceptPause)
		}
	}
}

// startConnection serves conn once a descriptor is to spare. Until then, other
// arrivals wait in the kernel's queue.
func (s *server) startConnection(conn net.Conn) {
	select {
	case s.sockets <- struct{}{}:
		s.running.Go(func() {
			defer func() { <-s.sockets }()
			s.serveConnection(conn)
		})
	case <-s.stopping.Done():
		conn.Close()
	}
}

// drain waits for the connections, which have all been told that the server is
// stopping, and drops those that take too long.
func (s *server) drain(expireDrain func()) {
	drained := make(chan struct{})
	go func() {
		s.running.Wait()
		close(drained)
	}()
	select {
	case <-drained:
		return
	case <-time.After(s.Timeouts.Drain):
	}
	expireDrain()
	s.Log.Warn("dropping the connections that did not end in time", "after", s.Timeouts.Drain.String())
	select {
	case <-drained:
	case <-time.After(dropGrace):
		s.Log.Warn("stopping with requests still running")
	}
}
