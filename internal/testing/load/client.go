package main

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// patience bounds every wait for a server.
	patience = time.Minute
	// dialers is how many clients connect at once.
	dialers = 8
)

// request is what a client asks for, and how it knows that the answer has come.
type request struct {
	command  string
	terminal bool
	ready    *regexp.Regexp
}

var (
	anything      = regexp.MustCompile(`(?s).`)
	roomEvent     = regexp.MustCompile(`"room":"(\w+)"`)
	startEvent    = regexp.MustCompile(`"event":"start"`)
	feedbackEvent = regexp.MustCompile(`"event":"feedback"`)

	// The TUI names the variant on every board.
	rankedBoard = request{"mastermind --random", true, regexp.MustCompile(`Mastermind|hello`)}
)

// client is one SSH connection with one session, whose output is always read.
type client struct {
	trial
	server *server
	name   string
	conn   *ssh.Client // nil for a browser
	socket io.Closer
	write  func(text string) // it fails only with the session, which read reports
	news   chan struct{}     // one slot; closed at the end of output
	typed  int               // keys
	mayEnd atomic.Bool       // the end of the session is no failure

	mu      sync.Mutex
	tally   tally
	unread  []byte    // the output since the last send, but only its end if long
	firstAt time.Time // when that began
	lastAt  time.Time
}

// tally counts a client's output, not the SSH packets around it.
type tally struct{ bytes, reads float64 }

// connect logs in with a key that belongs to the name, and waits for the answer
// to the request. Every server gets the same algorithms: OpenSSH 10's first choices.
func (s *server) connect(name string, r request) *client {
	if s.site != "" {
		return s.openTab(name, r)
	}
	seed := sha256.Sum256([]byte(name))
	key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	s.must(err)
	socket, err := new(net.Dialer).DialContext(s.ctx, "tcp", s.address)
	s.must(err)
	defer time.AfterFunc(patience, func() { socket.Close() }).Stop()
	conn, channels, requests, err := ssh.NewClientConn(socket, s.address, &ssh.ClientConfig{
		Config: ssh.Config{KeyExchanges: []string{ssh.KeyExchangeMLKEM768X25519},
			Ciphers: []string{ssh.CipherChaCha20Poly1305}},
		User: name, Auth: []ssh.AuthMethod{ssh.PublicKeys(key)},
		HostKeyAlgorithms: []string{ssh.KeyAlgoED25519}, HostKeyCallback: ssh.FixedHostKey(s.hostKey),
	})
	if err != nil {
		s.fatalf("%s: %w", name, err)
	}
	c := &client{trial: s.trial, server: s, name: name, conn: ssh.NewClient(conn, channels, requests),
		news: make(chan struct{}, 1)}
	c.socket = c.conn
	session := c.open()
	if r.terminal {
		columns, rows := s.windowOf(name)
		s.must(session.RequestPty("xterm-256color", rows, columns, nil))
	}
	c.write = session.write
	go c.read(session.output)
	s.must(session.Start(r.command))
	c.expect(r.ready)
	return c
}

func (c *client) read(output io.Reader) {
	const kept = 64 << 10 // a large window's whole screen
	defer c.socket.Close()
	defer close(c.news)
	buffer := make([]byte, 4<<10)
	for {
		n, err := output.Read(buffer)
		now := time.Now()
		c.mu.Lock()
		if err != nil {
			if !c.mayEnd.Load() && !c.server.stopped.Load() {
				c.fail(fmt.Errorf("%s: the session ended after %q", c.name, c.unread))
			}
			c.mu.Unlock()
			return
		}
		if len(c.unread) == 0 {
			c.firstAt = now
		} else if len(c.unread) > kept {
			c.unread = append(c.unread[:0], c.unread[kept/2:]...)
		}
		c.unread, c.lastAt = append(c.unread, buffer[:n]...), now
		c.tally.bytes += float64(n)
		c.tally.reads++
		c.mu.Unlock()
		select {
		case c.news <- struct{}{}:
		default:
		}
	}
}

// forget drops the output so far.
func (c *client) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unread = c.unread[:0]
}

// send forgets the output so far, types text, and returns when it began to.
func (c *client) send(text string) time.Time {
	c.forget()
	began := time.Now()
	c.write(text)
	return began
}

// matcher is a regular expression, or stands in for a slow one.
type matcher interface {
	FindStringSubmatch(output string) []string
	String() string
}

// expect waits for output that matches, and returns the groups and when it came.
func (c *client) expect(pattern matcher) (groups []string, at time.Time) {
	groups, at, err := c.await(pattern)
	c.must(err)
	return groups, at
}

// await is expect for output that may never come.
func (c *client) await(pattern matcher) (groups []string, at time.Time, err error) {
	deadline := time.NewTimer(patience)
	defer deadline.Stop()
	for {
		c.mu.Lock()
		unread := string(c.unread)
		if at = c.lastAt; pattern == anything {
			at = c.firstAt
		}
		c.mu.Unlock()
		if groups = pattern.FindStringSubmatch(unread); groups != nil {
			return groups, at, nil
		}
		select {
		case _, open := <-c.news:
			if !open {
				return nil, at, fmt.Errorf("%s: the session ended without %s", c.name, pattern)
			}
		case <-c.ctx.Done():
			return nil, at, c.ctx.Err()
		case <-deadline.C:
			return nil, at, fmt.Errorf("%s: waited %s for %s, and last got %q", c.name, patience, pattern,
				unread[max(len(unread)-1000, 0):])
		}
	}
}

// ask sends text, and times the output that matches.
func (c *client) ask(text string, pattern *regexp.Regexp) (groups []string, took time.Duration) {
	sent := c.send(text)
	groups, at := c.expect(pattern)
	return groups, at.Sub(sent)
}

func (c *client) close() {
	c.mayEnd.Store(true)
	c.socket.Close()
}

// crowd is clients that made the same request.
type crowd []*client

// gather connects so many clients, with names that start with prefix.
func (s *server) gather(prefix string, size int, r request) crowd {
	all := make(crowd, size)
	var dialing sync.WaitGroup
	places := make(chan struct{}, dialers)
	for i := range all {
		places <- struct{}{}
		dialing.Go(func() {
			defer func() { <-places }()
			all[i] = s.connect(fmt.Sprint(prefix, i), r)
		})
	}
	s.wait(&dialing)
	return all
}

// atOnce has every client do something, and waits for them all.
func (all crowd) atOnce(do func(i int, c *client)) {
	wait := all[0].spawn(len(all), func(i int) { do(i, all[i]) })
	wait()
}

func (all crowd) received() (sum tally) {
	for _, c := range all {
		c.mu.Lock()
		sum.bytes += c.tally.bytes
		sum.reads += c.tally.reads
		c.mu.Unlock()
	}
	return sum
}

// settle waits until nobody has been sent anything for the given time. Each
// screen counts those who are online, so arrivals are followed by redraws.
func (all crowd) settle(calm time.Duration) {
	for giveUp := time.Now().Add(2 * patience); time.Now().Before(giveUp); {
		before := all.received()
		all[0].sleep(calm)
		if all.received() == before {
			return
		}
	}
	all[0].fatalf("the screens were never still for %s", calm)
}
