package cluster

import (
	"io"
	"net"
	"sync/atomic"
	"testing"
)

// link is the network in front of a host, which can go silent: connections stay
// open, and nothing more arrives.
type link struct {
	address string
	silent  atomic.Bool
}

func startLink(t *testing.T, target string) *link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	l := &link{address: listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go l.carry(near, target)
		}
	}()
	return l
}

func (l *link) carry(near net.Conn, target string) {
	defer near.Close()
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	go io.Copy(lossy{near, l}, far)     //nolint:errcheck // it ends with the other direction
	_, _ = io.Copy(lossy{far, l}, near) // until the node hangs up
}

type lossy struct {
	to   io.Writer
	link *link
}

func (w lossy) Write(data []byte) (int, error) {
	if w.link.silent.Load() {
		return len(data), nil
	}
	return w.to.Write(data)
}
