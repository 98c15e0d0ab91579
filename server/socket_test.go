package server

import (
	"context"
	"crypto/ed25519"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/metrics"
)

// These tests hold the real limits to a fake clock.

func TestInputIsSlowedOnlyBeyondItsRate(t *testing.T) {
	for perSecond, want := range map[int]time.Duration{
		32 << 10: 0,
		64 << 10: 0,
		80 << 10: 3 * time.Second, // 1600 KiB, less the burst, take 23 s in place of 20
	} {
		synctest.Test(t, func(t *testing.T) {
			near, far := net.Pipe()
			began := time.Now()
			go func() {
				defer far.Close()
				for second := range 20 {
					time.Sleep(time.Until(began.Add(time.Duration(second) * time.Second)))
					_, _ = far.Write(make([]byte, perSecond))
				}
				time.Sleep(time.Until(began.Add(20 * time.Second)))
			}()
			n, err := io.Copy(io.Discard, newSocket(near, time.Hour))
			delay := (time.Since(began) - 20*time.Second).Round(time.Millisecond)
			if err != nil || n != int64(20*perSecond) || delay != want {
				t.Errorf("at %d bytes a second: read %d, %v late, with error %v", perSecond, n, delay, err)
			}
		})
	}
}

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

func TestAClientHasTwentySecondsToLogIn(t *testing.T) {
	key, err := gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		listener := pipeListener{conns: make(chan net.Conn, 1)}
		listener.conns <- near
		var took time.Duration
		began := time.Now()
		ctx, stop := context.WithCancel(t.Context())
		go func() {
			_, _ = io.Copy(io.Discard, far)
			took = time.Since(began)
			stop()
			close(listener.conns)
		}()
		err := Serve(ctx, listener, Config{
			HostKeys: []gossh.Signer{key}, IsBanned: func(netip.Addr) bool { return false }, MaxConnections: 1, MaxPerAddress: 1,
			Log: slog.New(slog.DiscardHandler), Metrics: metrics.New("test"),
		})
		if err != nil || took != 20*time.Second {
			t.Errorf("a silent client was dropped after %v; Serve returned %v", took, err)
		}
	})
}
