package server

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// streams are a channel's input and outputs. They note when a key last came,
// and drop a client that keeps its SSH window shut, which no deadline on the
// socket would notice.
type streams struct {
	channel gossh.Channel
	socket  *socket
	opened  time.Time
	lastKey atomic.Int64 // a duration since opened

	reading    atomic.Bool
	caughtUp   atomic.Int64 // the socket's count when no input was last left waiting
	discarding sync.Once

	writing sync.Mutex // a channel takes one writer at a time
	stalled *time.Timer
}

func newStreams(channel gossh.Channel, socket *socket) *streams {
	s := &streams{channel: channel, socket: socket, opened: time.Now()}
	s.stalled = stoppedTimer(func() { socket.drop(endStalled) })
	s.caughtUp.Store(socket.received.Load())
	return s
}

// stoppedTimer calls f only after a Reset.
func stoppedTimer(f func()) *time.Timer {
	timer := time.AfterFunc(time.Hour, f)
	timer.Stop()
	return timer
}

func (s *streams) Read(p []byte) (int, error) {
	s.reading.Store(true)
	defer s.reading.Store(false)
	n, err := s.channel.Read(p)
	if n < len(p) {
		s.caughtUp.Store(s.socket.received.Load())
	}
	if n > 0 {
		s.lastKey.Store(int64(time.Since(s.opened)))
	}
	return n, err
}

func (s *streams) sinceLastKey() time.Duration {
	return time.Since(s.opened) - time.Duration(s.lastKey.Load())
}

// limitBacklog keeps unread input from piling up. The SSH window bounds its
// bytes, but sent one to a packet they would take sixty times the room.
func (s *streams) limitBacklog() {
	received := s.socket.received.Load()
	if received > inputBurst {
		// A client can write to stderr too. Few send enough to be worth a goroutine.
		s.discarding.Do(func() {
			go func() { _, _ = io.Copy(io.Discard, s.channel.Stderr()) }()
		})
	}
	if !s.reading.Load() && received-s.caughtUp.Load() > maxBacklog {
		s.socket.drop(endFlood)
	}
}

// writer guards one of the channel's two outputs.
func (s *streams) writer(output io.Writer) io.Writer {
	return guardedWriter{s, output}
}

type guardedWriter struct {
	streams *streams
	output  io.Writer
}

// Write fails only when the channel or the connection has closed, which it can
// learn before the session's context does.
func (w guardedWriter) Write(p []byte) (int, error) {
	s := w.streams
	s.writing.Lock()
	defer s.writing.Unlock()
	s.stalled.Reset(s.socket.stall)
	defer s.stalled.Stop()
	n, err := w.output.Write(p)
	if err != nil {
		return n, fmt.Errorf("%w: %w", errClientGone, err)
	}
	return n, nil
}

func (s *streams) close() {
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.channel.CloseWrite()
	s.channel.Close()
}
