package admission

import (
	"bytes"
	"context"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// socket is a client's TCP connection, with input slowed to inputRate and a
// deadline on every write.
type socket struct {
	net.Conn
	buffered []byte // input that was read along with a PROXY header
	limiter  *rate.Limiter
	stall    time.Duration

	// Alive ends when the socket is dropped. Its cause is the first of the End or Refused constants given.
	Alive context.Context
	end   context.CancelCauseFunc

	began          time.Time
	lastRead       atomic.Int64 // when input last came, as a duration since began
	received, sent atomic.Int64
	firstLine      atomic.Int64 // the length of the client's first line, once it is whole
}

func newSocket(conn net.Conn, stall time.Duration) *socket {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes)
	}
	s := &socket{Conn: conn, limiter: rate.NewLimiter(inputRate, InputBurst), stall: stall, began: time.Now()}
	s.Alive, s.end = context.WithCancelCause(context.Background())
	return s
}

func (s *socket) Read(p []byte) (n int, err error) {
	if len(s.buffered) > 0 {
		n = copy(p, s.buffered)
		s.buffered = s.buffered[n:]
	} else {
		n, err = s.Conn.Read(p[:min(len(p), InputBurst)])
	}
	if s.firstLine.Load() == 0 {
		if end := bytes.IndexByte(p[:n], '\n'); end >= 0 {
			s.firstLine.Store(s.received.Load() + int64(end) + 1)
		}
	}
	s.received.Add(int64(n))
	s.lastRead.Store(int64(time.Since(s.began)))
	if err == nil && s.limiter.WaitN(s.Alive, n) != nil {
		err = net.ErrClosed
	}
	return n, err
}

// loginBegan reports whether the client has sent more than the line that names its protocol.
func (s *socket) loginBegan() bool {
	length := s.firstLine.Load()
	return length > 0 && s.received.Load() > length
}

func (s *socket) lastInput() time.Time { return s.began.Add(time.Duration(s.lastRead.Load())) }

func (s *socket) silence() time.Duration { return time.Since(s.lastInput()) }

// Received is how many bytes have come from the client.
func (s *socket) Received() int64 { return s.received.Load() }

func (s *socket) Write(p []byte) (int, error) {
	_ = s.SetWriteDeadline(time.Now().Add(s.stall))
	n, err := s.Conn.Write(p)
	s.sent.Add(int64(n))
	if errors.Is(err, os.ErrDeadlineExceeded) {
		s.Drop(EndStalled)
	} else if err != nil {
		// Reading would find out too, but only after a slowed flood's backlog.
		s.Drop(EndClosed)
	}
	return n, err
}

// Close is called by a door's library, once the client has gone.
func (s *socket) Close() error {
	s.Drop(EndClosed)
	return nil
}

// Drop hangs up, which frees every goroutine that waits on this client. The first reason given is logged.
func (s *socket) Drop(why string) {
	s.end(errors.New(why))
	s.Conn.Close()
}
