package server

import (
	"bytes"
	"errors"
	"io"
	"net"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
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

type fakeSocket struct {
	received int64
	dropped  error
}

func (s *fakeSocket) Received() int64 { return s.received }
func (s *fakeSocket) Drop(why string) { s.dropped = errors.New(why) }

func fakeStreams(t *testing.T, socket *fakeSocket) (_ *streams, _ *fakeChannel, stderr net.Conn) {
	near, far := net.Pipe()
	t.Cleanup(func() { far.Close() })
	channel := &fakeChannel{stderr: near}
	return newStreams(channel, socket, func() {}, time.Hour), channel, far
}

func TestABacklogOfUnreadInputEndsTheConnection(t *testing.T) {
	socket := &fakeSocket{}
	s, channel, _ := fakeStreams(t, socket)
	receive := func(n int64, readBytes int) error {
		socket.received += n
		channel.stdin.WriteString("1234")
		if _, err := s.Read(make([]byte, readBytes)); err != nil {
			t.Fatal(err)
		}
		s.limitBacklog()
		return socket.dropped
	}
	if err := receive(2*maxBacklog, 100); err != nil {
		t.Errorf("with all of it read: %v", err)
	}
	if err := receive(maxBacklog, 1); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if err := receive(1, 1); err == nil || err.Error() != admission.EndFlood {
		t.Errorf("over the limit: %v", err)
	}
}

func TestWhatAClientWritesToStderrIsDiscarded(t *testing.T) {
	s, _, stderr := fakeStreams(t, &fakeSocket{received: admission.InputBurst + 1})
	s.limitBacklog()
	_ = stderr.SetDeadline(time.Now().Add(time.Minute))
	if _, err := stderr.Write(make([]byte, admission.InputBurst)); err != nil {
		t.Error(err)
	}
}
