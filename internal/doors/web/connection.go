package web

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"codebreaker/internal/doors/access"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/problem"
)

const (
	maxRequestBytes = 32 << 10 // headers and form together
	bufferBytes     = 1 << 10  // each way, kept for as long as a tab is open
)

var errAccessRevoked = problem.New(problem.Kicked, "your password or code no longer opens this private server")

// connection is the admission.Protocol of one browser. It answers one HTTP request and no more, since a proxy
// would send the next for another address. That needs no http.Server, and a page is a single request.
type connection struct {
	*admission.Connection
	door *door

	stream  net.Conn // the socket, or TLS on it
	reader  *bufio.Reader
	request *http.Request
	failure error // why there is no request

	mu      sync.Mutex
	socket  *websocket.Conn    // nil unless this is a tab
	running *admission.Request // nil until a command runs
	pass    access.Pass
}

func (d *door) open(conn *admission.Connection) admission.Protocol {
	_ = conn.SetReadDeadline(time.Now().Add(d.Timeouts.Login))
	return &connection{Connection: conn, door: d}
}

// ReadAddress takes a trusted proxy's word, from a PROXY header or else from X-Forwarded-For. Anyone else's
// request is read later, once the address has been given a slot.
func (c *connection) ReadAddress() *admission.Refusal {
	if refusal := c.ReadProxyHeader(); refusal != nil || !c.door.IsProxy(c.Address) || c.readRequest() != nil {
		return refusal
	}
	// Each proxy adds to the end. What comes before the last stranger is that stranger's own claim.
	hops := strings.Split(strings.Join(c.request.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		if hop = strings.TrimSpace(hop); hop == "" || !c.door.IsProxy(c.Address) {
			break
		}
		address, err := netip.ParseAddr(hop)
		if withPort, noPort := netip.ParseAddrPort(hop); noPort == nil {
			address, err = withPort.Addr(), nil
		}
		if err != nil {
			return &admission.Refusal{Reason: admission.RefusedProxyHeader,
				Message: "the proxy sent an invalid X-Forwarded-For"}
		}
		c.Address = address.Unmap().WithZone("")
	}
	return nil
}

var errTooLarge = errors.New("the request is too large")

// readRequest reads the request with its form, unless that has been done.
func (c *connection) readRequest() error {
	if c.stream != nil {
		return c.failure
	}
	c.stream = c.Connection
	if c.door.TLS != nil {
		c.stream = tls.Server(c.Connection, c.door.TLS)
	}
	limited := &io.LimitedReader{R: c.stream, N: maxRequestBytes}
	c.reader = bufio.NewReaderSize(limited, bufferBytes)
	if c.request, c.failure = http.ReadRequest(c.reader); c.failure == nil {
		c.failure = c.request.ParseForm()
	}
	if limited.N == 0 {
		c.failure = errTooLarge
	}
	return c.failure
}

// Refuse reads the request first, since a browser takes no answer before it has asked.
func (c *connection) Refuse(refusal *admission.Refusal) {
	if refusal.Reason == admission.RefusedFull {
		c.ReadProxyHeader() // the server's slots are taken before the address is read
	}
	_ = c.readRequest()
	status := map[string]int{
		admission.RefusedFull: http.StatusServiceUnavailable, admission.RefusedPerAddress: http.StatusTooManyRequests,
		admission.RefusedBanned: http.StatusForbidden, admission.RefusedProxyHeader: http.StatusBadRequest,
	}[refusal.Reason]
	w := c.newResponse()
	w.refuse(status, phrase.Sentence(refusal.Message))
	w.send()
}

func (c *connection) Serve() {
	w := c.newResponse()
	defer w.send()
	err := c.readRequest()
	_, gone := errors.AsType[net.Error](err)
	switch _, notTLS := errors.AsType[tls.RecordHeaderError](err); {
	case err == nil:
		_ = c.SetReadDeadline(time.Time{})
		c.answer(w)
	case notTLS:
		c.stream = c.Connection
		w.refuseUnread(http.StatusBadRequest, "This address needs https:// in front of it.")
	case errors.Is(err, errTooLarge):
		w.refuseUnread(http.StatusRequestHeaderFieldsTooLarge, "The request is too large: the limit is 32 KiB.")
	case gone, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		c.Drop(admission.EndNoLogin)
	default:
		w.refuseUnread(http.StatusBadRequest, "That is not an HTTP request that this server can read.")
	}
}

// answer refuses another site's name, which DNS could have pointed here, and another site's pages.
func (c *connection) answer(w *response) {
	r, site := c.request, c.site()
	origin := r.Header.Get("Origin")
	needsOrigin := r.URL.Path == "/ws" || r.Method != http.MethodGet && r.Method != http.MethodHead
	_, host, _ := strings.Cut(site, "://")
	switch {
	case !strings.EqualFold(r.Host, host):
		c.door.Metrics.Refused(refusedOrigin)
		w.refuse(http.StatusForbidden, "This server answers only at "+site+".")
	case origin != site && (origin != "" || needsOrigin):
		c.door.Metrics.Refused(refusedOrigin)
		w.refuse(http.StatusForbidden, "Only the pages at "+site+" may ask for this.")
	default:
		c.LoggedIn("browser", w.key())
		c.door.routes.ServeHTTP(w, r)
	}
}

func (c *connection) site() string { return c.door.Site.URL(c.Reached.String()) }

// newRequest returns a request that Drain and CheckAccess can end. The caller must Cancel.
func (c *connection) newRequest(pass access.Pass, socket *websocket.Conn) *admission.Request {
	request := c.NewRequest()
	c.mu.Lock()
	c.running, c.pass, c.socket = request, pass, socket
	c.mu.Unlock()
	// Either may have come just too early.
	c.CheckAccess()
	if c.door.Stopping.Err() != nil {
		c.Drain()
	}
	return request
}

func (c *connection) Ping() {
	c.mu.Lock()
	socket := c.socket
	c.mu.Unlock()
	if socket != nil {
		_ = socket.Ping(context.Background()) // it ends with the socket
	}
}

// CheckBacklog has nothing to do: a message is read only when the last has been taken.
func (*connection) CheckBacklog() {}

func (c *connection) CheckAccess() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil && c.door.Gate != nil && !c.door.Gate.Valid(c.pass) {
		c.running.Cancel(errAccessRevoked)
	}
}

func (c *connection) Drain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil {
		c.running.Cancel(admission.ErrShutdown)
	} else if c.Received() == 0 { // a socket that a browser keeps ready
		c.Drop(admission.EndShutdown)
	}
}
