package server

import (
	"bytes"
	"context"
	"io"
	"net"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// Sending megabytes through the rate limit would take over a minute, so these
// tests set the socket's count themselves.

type fakeChannel struct {
	gossh.Channel
	stdin  bytes.Buffer
	stderr net.Conn
}

func (c *fakeChannel) Read(p []byte) (int, error) { return c.stdin.Read(p) }
func (c *fakeChannel) Stderr() io.ReadWriter      { return c.stderr }

func fakeStreams(t *testing.T) (_ *streams, _ *fakeChannel, stderr net.Conn) {
	conn, _ := net.Pipe()
	near, far := net.Pipe()
	t.Cleanup(func() { far.Close() })
	channel := &fakeChannel{stderr: near}
	return newStreams(channel, newSocket(conn, time.Hour)), channel, far
}

func TestABacklogOfUnreadInputEndsTheConnection(t *testing.T) {
	s, channel, _ := fakeStreams(t)
	receive := func(n int64, readBytes int) error {
		s.socket.received.Add(n)
		channel.stdin.WriteString("1234")
		if _, err := s.Read(make([]byte, readBytes)); err != nil {
			t.Fatal(err)
		}
		s.limitBacklog()
		return context.Cause(s.socket.alive)
	}
	if err := receive(2*maxBacklog, 100); err != nil {
		t.Errorf("with all of it read: %v", err)
	}
	if err := receive(maxBacklog, 1); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if err := receive(1, 1); err == nil || err.Error() != endFlood {
		t.Errorf("over the limit: %v", err)
	}
}

func TestWhatAClientWritesToStderrIsDiscarded(t *testing.T) {
	s, _, stderr := fakeStreams(t)
	s.socket.received.Add(inputBurst + 1)
	s.limitBacklog()
	_ = stderr.SetDeadline(time.Now().Add(time.Minute))
	if _, err := stderr.Write(make([]byte, inputBurst)); err != nil {
		t.Error(err)
	}
}
