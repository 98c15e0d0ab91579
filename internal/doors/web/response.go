package web

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"codebreaker/internal/doors/admission"
)

// response is the http.ResponseWriter of a connection's one request.
type response struct {
	*connection
	header http.Header
	status int
	body   bytes.Buffer
	sent   bool
}

func (c *connection) newResponse() *response {
	return &response{connection: c, header: http.Header{
		"Content-Security-Policy": {securityPolicy},
		"X-Content-Type-Options":  {"nosniff"},
		"Referrer-Policy":         {"same-origin"},
		"Cache-Control":           {"no-store"},
	}}
}

func (w *response) Header() http.Header         { return w.header }
func (w *response) WriteHeader(status int)      { w.status = status }
func (w *response) Write(p []byte) (int, error) { return w.body.Write(p) }

// send writes the response with what has been written to its body.
func (w *response) send() { w.sendBody(&w.body, int64(w.body.Len())) }

// sendBody writes the response, once. A failure has already dropped the socket. With a length of -1 the body goes in
// chunks, and has no last one if reading it fails, so a browser never takes part of a file for the whole.
func (w *response) sendBody(body io.Reader, length int64) {
	if w.sent {
		return
	}
	answer := http.Response{
		ProtoMajor: 1, ProtoMinor: 1, StatusCode: cmp.Or(w.status, http.StatusOK), Header: w.header, Request: w.request,
		Body: io.NopCloser(body), ContentLength: length, Close: w.status != http.StatusSwitchingProtocols,
	}
	if length < 0 {
		answer.TransferEncoding = []string{"chunked"}
	}
	out := bufio.NewWriter(w.stream)
	_ = answer.Write(out)
	_ = out.Flush()
	w.sent, w.header = true, nil
}

// Hijack implements http.Hijacker, for the WebSocket.
func (w *response) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	w.send()
	return w.stream, bufio.NewReadWriter(w.reader, bufio.NewWriterSize(w.stream, bufferBytes)), nil
}

// refuse gives a reason: as a page to someone who has followed a link, and as text to the page's script.
func (w *response) refuse(status int, reason string) {
	if w.request != nil && strings.Contains(w.request.Header.Get("Accept"), "text/html") {
		w.show(status, page{Kind: "refusal", Message: reason})
	} else {
		http.Error(w, reason, status)
	}
}

// refuseUnread lets the client finish sending. Closing a socket with unread input resets it, and loses the reason.
func (w *response) refuseUnread(status int, reason string) {
	w.door.Metrics.Refused(refusedRequest)
	w.refuse(status, reason)
	w.send()
	_ = w.SetReadDeadline(time.Now().Add(time.Second))
	_, _ = io.CopyN(io.Discard, w.Connection, admission.InputBurst)
}
