package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"charm.land/log/v2"
	"golang.org/x/crypto/ssh"

	"codebreaker/hostkeys"
	"codebreaker/internal/arena"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/doors/metrics"
	"codebreaker/internal/doors/web"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/wake"
	"codebreaker/server"
)

// stopDeadline is the time from a signal to the exit, even if the store hangs. It
// leaves the kernel a second to close thousands of sockets.
// Whatever a player was shown is committed, so leaving early loses nothing.
const (
	stopDeadline   = 4 * time.Second
	lastLogTimeout = 250 * time.Millisecond
)

// ServerGCPercent replaces Go's default GOGC of 100. Nearly all of a busy server's heap is
// open connections, and at 100 each would take a fifth more memory. With a much lower
// value, guesses wait for the collector.
const ServerGCPercent = 50

// run serves until ctx ends, and for no more than stopDeadline after that.
func (f *serveFlags) run(ctx context.Context, p Process) error {
	// Otherwise Go ends the process at the first log line after the log's reader has gone.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	logger := slog.New(log.NewWithOptions(p.Stderr, log.Options{
		Formatter: f.logFormat, Level: f.logLevel, ReportTimestamp: true, TimeFormat: time.RFC3339,
	}))
	served := make(chan error, 1)
	go func() { served <- f.serve(ctx, p, logger) }()
	timeUp := make(chan struct{})
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopDeadline, func() { close(timeUp) }) })()
	select {
	case err := <-served:
		if ctx.Err() == nil { // after a signal, an error only says that start-up was interrupted
			return err
		}
	case <-timeUp:
		// The last line gets little time, since it may be the log that hangs.
		logged, done := context.WithTimeout(context.Background(), lastLogTimeout)
		go func() {
			defer done()
			logger.Error("exiting before the stop is complete: a request or the store hangs",
				"after", stopDeadline.String())
		}()
		<-logged.Done()
	}
	return nil
}

func (f *serveFlags) serve(ctx context.Context, p Process, logger *slog.Logger) error {
	if ignored := ignoredVariables(p.Env); len(ignored) > 0 {
		logger.Info("ignoring variables that are not settings", "names", strings.Join(ignored, " "))
	}
	if err := f.files.load(logger); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return fmt.Errorf("cannot listen for SSH: %w; choose another address with --listen", err)
	}
	defer listener.Close()
	webListener, err := f.web.open(f.publicAddress, len(f.trustedProxies) > 0)
	if err != nil {
		return err
	} else if webListener != nil {
		defer webListener.Close()
	}

	meter := metrics.New(p.version())
	backend, err := f.open(ctx, p, serverDatabase, arena.Config{
		Log: logger, PublicAddress: f.publicAddress, WebURL: f.web.url(), Meter: meter, Retain: f.retain,
		Welcome: f.files.welcome.get, Blocked: f.files.blocked.get, IsAdmin: f.files.isAdmin,
	})
	if err != nil {
		return err
	}
	defer func() {
		if err := backend.close(); err != nil {
			logger.Error("cannot close the store", "error", err)
		}
		logger.Info("stopped")
	}()
	if err := f.rememberPrivacy(backend.store); err != nil {
		return err
	}
	dir, err := f.directory(p)
	if err != nil {
		return err
	}
	keys, err := hostkeys.Load(filepath.Join(dir, hostKeysDir))
	if err != nil {
		return usageError("%v", err)
	}

	// The start-up lines are printed in one write, once everything listens.
	started := fmt.Sprintf("Codebreaker is listening on %s\n", listener.Addr())
	if f.metricsListen != "" {
		endpoint, err := net.Listen("tcp", f.metricsListen)
		if err != nil {
			return fmt.Errorf("cannot listen for metrics: %w; choose another address with --metrics-listen", err)
		}
		defer meter.Serve(ctx, endpoint, backend.arena, logger).Close()
		started += fmt.Sprintf("  Metrics:   http://%s/metrics\n", endpoint.Addr())
	}
	hostKey := ssh.FingerprintSHA256(keys[0].PublicKey())
	started += fmt.Sprintf("  Host key:  %s (ED25519)\n  Access:    %s\n", hostKey, f.files.access())
	if webListener != nil {
		started += fmt.Sprintf("  Web:       %s\n", f.web.site.URL(localAddress(webListener)))
	}
	play := views.Invitation{Server: cmp.Or(f.publicAddress, localAddress(listener))}
	started += fmt.Sprintf("  Play:      %s\n", play)

	timeouts := p.Tuning.Timeouts
	timeouts.Idle = f.idleTimeout
	admitting := admission.New(ctx, admission.Config{
		Handler: requestHandler(p, backend.arena), Log: logger, Metrics: meter, Timeouts: timeouts,
		MaxConnections: f.maxConnections, MaxPerAddress: f.maxPerAddress, TrustedProxies: f.trustedProxies,
		CheckBan: backend.arena.Bans().CheckAddress,
	})
	defer admitting.Drain()
	running, stop := context.WithCancel(ctx)
	defer stop()
	go wake.KeepRunning(running, logger, "watching signals", func(ctx context.Context) {
		onEach(ctx, p.Hangups, func() {
			f.files.reload(logger)
			f.web.reload(logger)
			admitting.CheckAccess()
		})
		notifySystemd(p, logger, "STOPPING=1")
	})

	logger.Info("started", "version", p.version(), "listen", listener.Addr().String(), "data_dir", dir,
		"host_key", hostKey, "node", backend.store.Node(), "access", f.files.access())
	fmt.Fprint(p.Stdout, started)
	notifySystemd(p, logger, "READY=1")

	if p.SetGCPercent != nil && p.getenv("GOGC") == "" {
		p.SetGCPercent(ServerGCPercent)
	}
	gate, stopped := f.files.gate(backend.arena, backend.store.Now), make(chan error, 2)
	go func() {
		stopped <- server.Serve(admitting, listener, server.Config{
			HostKeys: keys, IsAdmin: f.files.isAdmin, NeedsTouch: f.files.needsTouch, Gate: gate,
		})
	}()
	if webListener != nil {
		_, sshPort, _ := net.SplitHostPort(listener.Addr().String())
		go func() {
			stopped <- web.Serve(admitting, webListener, web.Config{
				Site: f.web.site, TLS: f.web.tls(), SSHPort: sshPort, Arena: backend.arena, Gate: gate,
			})
		}()
	}
	return <-stopped
}

func requestHandler(p Process, a *arena.Arena) func(context.Context, *dispatch.Client) dispatch.Result {
	version := p.version()
	return func(ctx context.Context, client *dispatch.Client) dispatch.Result {
		client.Version = version
		if p.Tuning.Before != nil {
			p.Tuning.Before(client)
		}
		return dispatch.Run(ctx, a, client)
	}
}

// localAddress reaches a listener from this machine.
func localAddress(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("127.0.0.1:%d", address.Port)
	}
	return address.String()
}
