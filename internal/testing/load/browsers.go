package main

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
)

// runBrowsers compares the two doors, with the same windows and keys on a server of each one's own.
func (b *bench) runBrowsers() {
	var figures [2]boardFigures
	for i := range figures {
		s := b.start(product, "--web-listen", loopback)
		if i == 1 {
			s.site = s.await("Web:")
		}
		figures[i] = b.typeOnBoards(s)
		s.stop()
	}
	t := b.table("browsers: %d connections on a ranked board, %d keys a second for %s", b.boards, b.keyRate, b.measure)
	t.row("", "ssh", "browser", "target")
	compare := func(name string, of func(boardFigures) float64, most float64) {
		target := ""
		if most > 0 {
			target = verdict(of(figures[1])/of(figures[0]), most, " x ssh")
		}
		t.row(name, of(figures[0]), of(figures[1]), target)
	}
	compare("Memory for each connection, peak (KiB)", func(f boardFigures) float64 { return f.peakKiB }, 1)
	compare("Key to reply, median (ms)", func(f boardFigures) float64 { return f.latencies.percentile(50) }, 1.5)
	compare("Key to reply, p99 (ms)", func(f boardFigures) float64 { return f.latencies.percentile(99) }, 0)
	compare("CPU for a key (µs)", func(f boardFigures) float64 { return f.keyMicros }, 0)
	compare("Bytes for a key", func(f boardFigures) float64 { return f.bytes }, 0)
	t.print()
}

// openTab connects as the page does, with a cookie of its own and no TLS.
func (s *server) openTab(name string, r request) *client {
	size := s.windowOf(name)
	query := url.Values{"place": {r.command}, "size": {fmt.Sprintf("%dx%d", size.columns, size.rows)}}
	//nolint:bodyclose // Dial closes it
	socket, _, err := websocket.Dial(s.ctx, s.site+"/ws?"+query.Encode(), &websocket.DialOptions{
		HTTPHeader: http.Header{"Origin": {s.site}, "Cookie": {"codebreaker_key=" + rand.Text()}},
	})
	s.must(err)
	stream := websocket.NetConn(s.ctx, socket, websocket.MessageText)
	c := &client{trial: s.trial, server: s, name: name, socket: stream, news: make(chan struct{}, 1)}
	c.input = keyWriter(stream.Write)
	go c.read(stream)
	c.expect(r.ready)
	return c
}

// keyWriter sends a terminal's key as the page's message.
type keyWriter func(message []byte) (int, error)

func (send keyWriter) Write(key []byte) (int, error) {
	name := string(key)
	if name == "\x7f" {
		name = "backspace"
	}
	_, err := send(fmt.Appendf(nil, `{"key":%q}`, name))
	return len(key), err
}
