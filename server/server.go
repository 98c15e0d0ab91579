// Package server is Codebreaker's SSH door: login, channels and terminals, on top of
// package admission. It serves the codebreaker binary, and is not a library for other programs.
package server

import (
	"errors"
	"net"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/access"
	"codebreaker/internal/doors/admission"
)

// Config is what Serve needs. Only Gate may be left out.
type Config struct {
	HostKeys []gossh.Signer
	// IsAdmin is asked about a key's SHA256 fingerprint for each request.
	IsAdmin func(fingerprint string) bool
	// NeedsTouch is asked about the fingerprint of each key that is offered. It matters only for a security key.
	NeedsTouch func(fingerprint string) bool
	// Gate makes the server private.
	Gate *access.Gate
}

type server struct {
	*admission.Admission
	Config
	ssh *ssh.Server
}

// Serve answers SSH connections on listener until the server begins to stop.
// Those that are open then go on until the admission drains them.
func Serve(a *admission.Admission, listener net.Listener, config Config) (err error) {
	if len(config.HostKeys) == 0 {
		// wish would write a key of its own into the working directory.
		return errors.New("the server has no host key")
	}
	s := &server{Admission: a, Config: config}
	s.ssh, err = wish.NewServer(wish.WithVersion(softwareName), s.useHostKeys, s.loginMethods, s.routeRequests)
	if err != nil {
		return err
	}
	return a.Accept(listener, s.open)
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
