package server

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
)

// streams are a channel's input and outputs. They note when a key last came,
// and drop a client that keeps its SSH window shut, which no deadline on the
// socket would notice.
type streams struct {
	channel gossh.Channel
	socket  socket
	onKey   func()
	stall   time.Duration

	reading    atomic.Bool
	caughtUp   atomic.Int64 // what the socket had received when all input had last been read
	discarding sync.Once

	writing sync.Mutex // a channel takes one writer at a time
	stalled *time.Timer
}

// socket is what streams need of the connection.
type socket interface {
	Received() int64
	Drop(why string)
}

func newStreams(channel gossh.Channel, socket socket, onKey func(), stall time.Duration) *streams {
	s := &streams{channel: channel, socket: socket, onKey: onKey, stall: stall}
	s.stalled = stoppedTimer(func() { socket.Drop(admission.EndStalled) })
	s.caughtUp.Store(socket.Received())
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
		s.caughtUp.Store(s.socket.Received())
	}
	if n > 0 {
		s.onKey()
	}
	return n, err
}

// limitBacklog keeps unread input from piling up. The SSH window bounds its
// bytes, but sent one to a packet they would take sixty times the room.
func (s *streams) limitBacklog() {
	received := s.socket.Received()
	if received > admission.InputBurst {
		// A client can write to stderr too. Few send enough to be worth a goroutine.
		s.discarding.Do(func() {
			go func() { _, _ = io.Copy(io.Discard, s.channel.Stderr()) }()
		})
	}
	if !s.reading.Load() && received-s.caughtUp.Load() > maxBacklog {
		s.socket.Drop(admission.EndFlood)
	}
}

// guardedWriter is one of the channel's two outputs.
type guardedWriter struct {
	streams *streams
	output  io.Writer
	batch   *batch
}

// Write fails only when the channel or the connection has closed, which it can
// learn before the session's context does.
func (w guardedWriter) Write(p []byte) (int, error) {
	s := w.streams
	s.writing.Lock()
	defer s.writing.Unlock()
	s.stalled.Reset(s.stall)
	defer s.stalled.Stop()
	n, err := w.writeInPieces(p)
	if err != nil {
		return n, fmt.Errorf("%w: %w", admission.ErrClientGone, err)
	}
	return n, nil
}

// writeInPieces makes small packets, because the SSH library keeps two buffers as large as a
// connection's largest one.
func (w guardedWriter) writeInPieces(p []byte) (written int, err error) {
	const pieceBytes = 470 // with its headers, a packet fits 512 bytes
	if len(p) <= pieceBytes {
		return w.output.Write(p)
	}
	failure := w.batch.together(func() {
		for piece := range slices.Chunk(p, pieceBytes) {
			var n int
			n, err = w.output.Write(piece)
			if written += n; err != nil {
				return
			}
		}
	})
	return written, cmp.Or(err, failure)
}

func (s *streams) close() {
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.channel.CloseWrite()
	s.channel.Close()
}
