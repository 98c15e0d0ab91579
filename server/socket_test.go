package server

import (
	"context"
	"crypto/ed25519"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/metrics"
)

// These tests hold the real limits to a fake clock.

// pipeListener accepts what is sent to it.
type pipeListener struct {
	net.Listener
	conns chan net.Conn
}

func (l pipeListener) Close() error { return nil }

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l.conns; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// buggyListener panics at its first Accept.
type buggyListener struct {
	net.Listener
	once sync.Once
}

func (l *buggyListener) Accept() (net.Conn, error) {
	l.once.Do(func() { panic("a bug") })
	return l.Listener.Accept()
}

// serveOne serves a client that sends input and no more, until it is dropped.
func serveOne(t *testing.T, input string, wrap func(net.Listener) net.Listener) (took time.Duration, log string) {
	key, err := gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	var logged strings.Builder
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		listener := pipeListener{conns: make(chan net.Conn, 1)}
		listener.conns <- near
		began := time.Now()
		ctx, stop := context.WithCancel(t.Context())
		go func() { _, _ = io.WriteString(far, input) }()
		go func() {
			_, _ = io.Copy(io.Discard, far)
			took = time.Since(began)
			stop()
			close(listener.conns)
		}()
		admitting := admission.New(ctx, admission.Config{
			CheckBan: func(netip.Addr) error { return nil }, MaxConnections: 1, MaxPerAddress: 1,
			Log: slog.New(slog.NewTextHandler(&logged, nil)), Metrics: metrics.New("test"),
		})
		defer admitting.Drain()
		err := Serve(admitting, wrap(listener), Config{HostKeys: []gossh.Signer{key}})
		if err != nil {
			t.Error(err)
		}
	})
	return took, logged.String()
}

func TestTheTimeToLogIn(t *testing.T) {
	for input, want := range map[string]time.Duration{
		"":                                 20 * time.Second,
		"SSH-2.0-sl":                       20 * time.Second,
		"SSH-2.0-slow\r\n":                 20 * time.Second,
		"SSH-2.0-slow\r\n\x00\x00\x01\x04": 120 * time.Second,
	} {
		if took, _ := serveOne(t, input, func(l net.Listener) net.Listener { return l }); took != want {
			t.Errorf("a client that sent %q was dropped after %v, want %v", input, took, want)
		}
	}
}

func TestAcceptingGoesOnAfterAPanic(t *testing.T) {
	_, log := serveOne(t, "", func(l net.Listener) net.Listener { return &buggyListener{Listener: l} })
	if !strings.Contains(log, `panic="a bug"`) || !strings.Contains(log, "end=login_timeout") {
		t.Errorf("want the panic, and then a connection, in:\n%s", log)
	}
}
