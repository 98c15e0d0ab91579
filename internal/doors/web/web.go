// Package web is Codebreaker's door for browsers: pages, cookies and a WebSocket, on top of package admission.
// A tab runs the same request as an SSH channel does, and the page only draws its rows and sends its keys.
package web

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/access"
	"codebreaker/internal/doors/admission"
)

// Config is what Serve needs. Only TLS and Gate may be left out.
type Config struct {
	Site    Site
	TLS     *tls.Config
	SSHPort string // for ssh lines
	// Arena is asked whose a sign-in code is.
	Arena *arena.Arena
	// Gate makes the server private.
	Gate *access.Gate
}

type door struct {
	*admission.Admission
	Config
	routes *http.ServeMux
}

// Serve answers browsers on listener until the server begins to stop.
// Tabs that are open then go on until the admission drains them.
func Serve(a *admission.Admission, listener net.Listener, config Config) error {
	d := &door{Admission: a, Config: config, routes: newRoutes()}
	return a.Accept(listener, d.open)
}

// Site is where browsers find the server.
type Site struct {
	Secure bool
	Host   string // "" for whichever of the machine's addresses a visitor has reached
	Port   string
}

// URL is the site's origin, for a visitor who has reached the machine at this host:port.
func (s Site) URL(reached string) string {
	host := s.Host
	if host == "" {
		host, _, _ = net.SplitHostPort(reached)
	}
	if address, err := netip.ParseAddr(host); err == nil {
		host = address.String()
	}
	site, usualPort := url.URL{Scheme: "http"}, ":80"
	if s.Secure {
		site.Scheme, usualPort = "https", ":443"
	}
	site.Host = strings.TrimSuffix(net.JoinHostPort(strings.ToLower(host), s.Port), usualPort)
	return site.String()
}

// What only this door refuses: the `reason` label of the refusal metric.
const (
	refusedRequest = "http_request"
	refusedOrigin  = "origin"
)
