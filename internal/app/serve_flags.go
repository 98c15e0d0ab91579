package app

import (
	"context"
	"net/netip"
	"time"

	"charm.land/log/v2"
	"github.com/spf13/pflag"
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
	trustedProxies                       []netip.Prefix
}

var (
	logFormats = map[string]log.Formatter{
		"text": log.TextFormatter, "json": log.JSONFormatter, "logfmt": log.LogfmtFormatter,
	}
	logLevels = map[string]log.Level{
		"debug": log.DebugLevel, "info": log.InfoLevel, "warn": log.WarnLevel, "error": log.ErrorLevel,
	}
)

func defineServe(flags *pflag.FlagSet) action {
	var f serveFlags
	parsedVar(flags, &f.listen, "listen", ":2222", parseListenAddress,
		"the `ADDRESS` for SSH; with no host, IPv4 and IPv6")
	f.define(flags)
	f.files.define(flags)
	f.web.define(flags)
	parsedVar(flags, &f.publicAddress, "public-address", "", optional(parsePublicAddress),
		"the `HOST:PORT` shown in ssh lines (default: the address that the client reached)")
	flags.BoolVar(&f.public, "public", false, "open a store that was private to everyone")
	parsedVar(flags, &f.metricsListen, "metrics-listen", "", optional(parseListenAddress),
		"the `ADDRESS` for /metrics, /healthz and /readyz")
	parsedVar(flags, &f.logFormat, "log-format", "text", parseChoice(logFormats),
		"the log's `FORMAT`: text, json or logfmt")
	parsedVar(flags, &f.logLevel, "log-level", "info", parseChoice(logLevels),
		"the lowest `LEVEL` logged: debug, info, warn or error")
	parsedVar(flags, &f.maxConnections, "max-connections", "10000", parseCount, "at most `N` connections")
	parsedVar(flags, &f.maxPerAddress, "max-per-address", "100", parseCount,
		"at most `N` from one address or IPv6 /64; loopback is exempt")
	parsedVar(flags, &f.idleTimeout, "idle-timeout", "30m", parseTimeout,
		"the `TIME` a player may go without a keystroke; 0 for no limit")
	parsedVar(flags, &f.retain, "retain", "", optional(parseRetain),
		"delete guests, ended rooms and abandoned unranked games after this `TIME`, like 180d")
	flags.Func("trusted-proxies", "the `CIDRS`, between commas, whose PROXY header or X-Forwarded-For is believed",
		f.addProxies)
	return func(ctx context.Context, p Process, _ []string) error {
		if err := f.checkAccess(flags.Changed("public")); err != nil {
			return err
		}
		return f.run(ctx, p)
	}
}
