package server

import (
	"bytes"
	"io"
	"sync"
	"time"
)

// batch is the SSH library's way to the socket. It can hold back several packets, and send them in one write.
type batch struct {
	socket io.Writer

	mu   sync.Mutex
	held *bytes.Buffer // nil unless packets are being held back
}

var heldBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (b *batch) Write(packet []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held != nil {
		return b.held.Write(packet)
	}
	return b.socket.Write(packet)
}

// together holds back what is written during send. It does so only for a moment, as send
// may be waiting for the client to answer a packet that is held.
func (b *batch) together(send func()) error {
	b.mu.Lock()
	if b.held == nil {
		b.held = heldBuffers.Get().(*bytes.Buffer)
	}
	b.mu.Unlock()
	impatient := time.AfterFunc(time.Millisecond, func() { _ = b.flush() }) // a failure drops the socket
	send()
	impatient.Stop()
	return b.flush()
}

func (b *batch) flush() (err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held != nil {
		_, err = b.held.WriteTo(b.socket)
		b.held.Reset()
		heldBuffers.Put(b.held)
		b.held = nil
	}
	return err
}
