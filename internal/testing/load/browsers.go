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
	measure := func(inBrowser bool) boardFigures {
		s := b.start(product, "--web-listen", loopback)
		defer s.stop()
		if inBrowser {
			s.site = s.await("Web:")
		}
		return b.typeOnBoards(s)
	}
	ssh, browser := measure(false), measure(true)
	t := b.table("browsers: %d connections on a ranked board, %d keys a second for %s", b.boards, b.keyRate, b.measure)
	t.row("", "ssh", "browser", "target")
	t.compare(peakMemory, ssh[peakMemory], browser[peakMemory], 1, "ssh")
	t.compare(keyMedian, ssh[keyMedian], browser[keyMedian], 1.5, "ssh")
	for _, label := range []string{keyP99, keyCPU, keyBytes} {
		t.row(label, ssh[label], browser[label], "")
	}
	t.print()
}

// openTab connects as the page does, with a cookie of its own and no TLS.
func (s *server) openTab(name string, r request) *client {
	columns, rows := s.windowOf(name)
	query := url.Values{"place": {r.command}, "size": {fmt.Sprintf("%dx%d", columns, rows)}}
	//nolint:bodyclose // Dial closes it
	socket, _, err := websocket.Dial(s.ctx, s.site+"/ws?"+query.Encode(), &websocket.DialOptions{
		HTTPHeader: http.Header{"Origin": {s.site}, "Cookie": {"codebreaker_key=" + rand.Text()}},
	})
	s.must(err)
	stream := websocket.NetConn(s.ctx, socket, websocket.MessageText)
	c := &client{trial: s.trial, server: s, name: name, socket: stream, news: make(chan struct{}, 1)}
	c.write = func(key string) {
		if key == "\x7f" {
			key = "backspace"
		}
		_, _ = stream.Write(fmt.Appendf(nil, `{"key":%q}`, key))
	}
	go c.read(stream)
	c.expect(r.ready)
	return c
}
