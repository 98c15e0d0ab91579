package app

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/spf13/pflag"
	"golang.org/x/net/idna"

	"codebreaker/internal/doors/web"
	"codebreaker/internal/tools/typed"
)

// webFlags are the settings of the door for browsers.
type webFlags struct {
	listen            string
	site              web.Site // from --web-url, or else filled in by open
	certFile, keyFile string
	insecure          bool

	certificate atomic.Pointer[tls.Certificate]
}

func (f *webFlags) define(flags *pflag.FlagSet) {
	parsedVar(flags, &f.listen, "web-listen", "", optional(parseListenAddress), "the `ADDRESS` for browsers")
	parsedVar(flags, &f.site, "web-url", "", optional(parseSite),
		"the `URL` in links, and the only one that is answered (default: from --web-listen)")
	flags.StringVar(&f.certFile, "web-cert", "",
		"a PEM `FILE` with the certificate chain for TLS, read again on SIGHUP")
	flags.StringVar(&f.keyFile, "web-key", "", "a PEM `FILE` with that certificate's private key")
	flags.BoolVar(&f.insecure, "web-insecure", false, "allow plain HTTP beyond loopback with no trusted proxy")
}

// parseSite writes a URL as browsers do, which is how they name it in each request.
func parseSite(text string) (site web.Site, _ error) {
	parsed, err := url.Parse(strings.TrimSpace(typed.FoldSigns(text)))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return site, errors.New("give a URL like https://play.example.org or http://192.168.1.5:8080")
	}
	if strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery+parsed.Fragment != "" || parsed.User != nil {
		return site, errors.New("give only the scheme, the host and the port: the game needs a host to itself")
	}
	site = web.Site{Secure: parsed.Scheme == "https", Port: cmp.Or(parsed.Port(), "80")}
	if site.Secure {
		site.Port = cmp.Or(parsed.Port(), "443")
	}
	site.Host, err = idna.ToASCII(strings.ToLower(parsed.Hostname()))
	if err != nil || !isPort(site.Port) {
		return site, errors.New("the host or the port is not valid")
	}
	return site, nil
}

func (f *webFlags) check(hasProxies bool) error {
	host, _, _ := net.SplitHostPort(f.listen)
	loopback := strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
	switch {
	case f.listen == "" && (f.certFile+f.keyFile != "" || f.insecure):
		return usageError("--web-cert, --web-key and --web-insecure need --web-listen")
	case (f.certFile == "") != (f.keyFile == ""):
		return usageError("--web-cert and --web-key go together")
	case f.listen != "" && !loopback && f.certFile == "" && !hasProxies && !f.insecure:
		return usageError("plain HTTP on %s would show cookies and sign-in codes to the network; "+
			"give --web-cert and --web-key, or --trusted-proxies for a proxy that has TLS, "+
			"or --web-insecure on a network that you trust", f.listen)
	case f.certFile != "" && f.site.Host != "" && !f.site.Secure && !hasProxies:
		return usageError("with --web-cert, --web-url starts with https://")
	}
	if err := f.loadCertificate(); err != nil {
		return usageError("%v", err)
	}
	return nil
}

func (f *webFlags) loadCertificate() error {
	if f.certFile == "" {
		return nil
	}
	certificate, err := tls.LoadX509KeyPair(f.certFile, f.keyFile)
	if err != nil {
		return fmt.Errorf("cannot use --web-cert %s with --web-key %s: %w", f.certFile, f.keyFile, err)
	}
	f.certificate.Store(&certificate)
	return nil
}

func (f *webFlags) reload(log *slog.Logger) {
	if err := f.loadCertificate(); err != nil {
		log.Error("a fault in the web certificate: the old one stays in force", "error", err)
	} else if f.certFile != "" {
		log.Info("read the web certificate", "file", f.certFile, "expires", f.certificate.Load().Leaf.NotAfter)
	}
}

func (f *webFlags) tls() *tls.Config {
	if f.certFile == "" {
		return nil
	}
	return &tls.Config{
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return f.certificate.Load(), nil },
	}
}

// open listens, and works out the site. The listener is nil without --web-listen.
func (f *webFlags) open(publicAddress string, hasProxies bool) (net.Listener, error) {
	if err := f.check(hasProxies); err != nil || f.listen == "" {
		return nil, err
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return nil, fmt.Errorf("cannot listen for browsers: %w; choose another address with --web-listen", err)
	}
	if address := listener.Addr().(*net.TCPAddr); f.site.Host == "" {
		f.site = web.Site{Secure: f.certFile != "", Port: fmt.Sprint(address.Port)}
		if address.IP.IsUnspecified() {
			f.site.Host, _, _ = net.SplitHostPort(publicAddress)
		} else {
			f.site.Host, _, _ = net.SplitHostPort(f.listen)
		}
	}
	return listener, nil
}

// url is nil if there is nothing to link to. A node with --web-url alone links to the nodes that listen.
func (f *webFlags) url() func(server string) string {
	if f.site.Port == "" {
		return nil
	}
	return f.site.URL
}
