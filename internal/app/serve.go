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
	"github.com/spf13/pflag"
	"golang.org/x/crypto/ssh"

	"codebreaker/hostkeys"
	"codebreaker/internal/arena"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/doors/metrics"
	"codebreaker/internal/doors/web"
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

type serveFlags struct {
	backendFlags
	listen, publicAddress, metricsListen string
	public                               bool
	files                                operatorFiles
	web                                  webFlags
	logFormat                            log.Formatter
	logLevel                             log.Level
	maxConnections, maxPerAddress        int
	idleTimeout, retain                  time.Duration
	trustedProxies                       networks
}

func defineServe(flags *pflag.FlagSet) action {
	formats := map[string]log.Formatter{"text": log.TextFormatter, "json": log.JSONFormatter, "logfmt": log.LogfmtFormatter}
	levels := map[string]log.Level{"debug": log.DebugLevel, "info": log.InfoLevel, "warn": log.WarnLevel, "error": log.ErrorLevel}

	var f serveFlags
	checkedVar(flags, &f.listen, "listen", ":2222", parseListenAddress, "the `ADDRESS` for SSH; with no host, IPv4 and IPv6")
	f.define(flags)
	f.files.define(flags)
	f.web.define(flags)
	checkedVar(flags, &f.publicAddress, "public-address", "", optional(parsePublicAddress),
		"the `HOST:PORT` shown in ssh lines (default: the address that the client reached)")
	flags.BoolVar(&f.public, "public", false, "open a store that was private to everyone")
	checkedVar(flags, &f.metricsListen, "metrics-listen", "", optional(parseListenAddress), "the `ADDRESS` for /metrics, /healthz and /readyz")
	checkedVar(flags, &f.logFormat, "log-format", "text", parseChoice(formats), "the log's `FORMAT`: text, json or logfmt")
	checkedVar(flags, &f.logLevel, "log-level", "info", parseChoice(levels), "the lowest `LEVEL` logged: debug, info, warn or error")
	checkedVar(flags, &f.maxConnections, "max-connections", "10000", parseCount, "at most `N` connections")
	checkedVar(flags, &f.maxPerAddress, "max-per-address", "100", parseCount, "at most `N` from one address or IPv6 /64; loopback is exempt")
	checkedVar(flags, &f.idleTimeout, "idle-timeout", "30m", parseTimeout, "the `TIME` a player may go without a keystroke; 0 for no limit")
	checkedVar(flags, &f.retain, "retain", "", optional(parseRetain), "delete guests, ended rooms and abandoned unranked games after this `TIME`, like 180d")
	flags.Var(&f.trustedProxies, "trusted-proxies", "the `CIDRS`, between commas, whose PROXY header or X-Forwarded-For is believed")
	return func(ctx context.Context, p Process, args []string) error {
		if err := f.checkAccess(flags.Changed("public")); err != nil {
			return err
		}
		return f.run(ctx, p, args)
	}
}

// run serves until ctx ends, and for no more than stopDeadline after that.
func (f *serveFlags) run(ctx context.Context, p Process, _ []string) error {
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
		if ctx.Err() == nil { // or else the signal interrupted start-up
			return err
		}
	case <-timeUp:
		// Not waited for long, since it may be the log that hangs.
		logged, done := context.WithTimeout(context.Background(), lastLogTimeout)
		go func() {
			defer done()
			logger.Error("exiting before the stop is complete: a request or the store hangs", "after", stopDeadline.String())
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

	started := banner{
		listening: listener.Addr(), public: cmp.Or(f.publicAddress, reachableAddress(listener)),
		hostKey: ssh.FingerprintSHA256(keys[0].PublicKey()), access: f.files.access(),
	}
	if webListener != nil {
		started.web = f.web.site.URL(reachableAddress(webListener))
	}
	if f.metricsListen != "" {
		endpoint, err := meter.Listen(ctx, f.metricsListen, backend.arena, logger)
		if err != nil {
			return fmt.Errorf("cannot listen for metrics: %w; choose another address with --metrics-listen", err)
		}
		defer endpoint.Close()
		started.metrics = endpoint.Addr()
	}
	timeouts := p.Tuning.Timeouts
	timeouts.Idle = f.idleTimeout
	admitting := admission.New(ctx, admission.Config{
		Handler: requestHandler(p, backend.arena), Log: logger, Metrics: meter, Timeouts: timeouts,
		MaxConnections: f.maxConnections, MaxPerAddress: f.maxPerAddress, TrustedProxies: f.trustedProxies,
		IsBanned: backend.arena.Bans().RefusesAddress, BanTerms: backend.arena.Bans().AddressTerms,
	})
	defer admitting.Drain()
	signals, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	go wake.KeepRunning(signals, logger, "watching signals", func(ctx context.Context) {
		watchSignals(ctx, p, logger, func() { f.files.reload(logger); f.web.reload(logger); admitting.CheckAccess() })
	})

	logger.Info("started", "version", p.version(), "listen", listener.Addr().String(), "data_dir", dir, "host_key", started.hostKey,
		"node", backend.store.Node(), "access", started.access)
	started.print(p.Stdout)
	notifySystemd(p, logger, "READY=1")

	p.tuneGC()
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
