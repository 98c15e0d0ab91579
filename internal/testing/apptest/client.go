package apptest

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/pires/go-proxyproto"
	"golang.org/x/crypto/ssh"
)

// Login says who connects.
type Login struct {
	User string // default "player"
	Key  *Key   // nil for a guest, who gets in by keyboard-interactive
	// From is an address to claim in a PROXY header. The server needs
	// `--trusted-proxies 127.0.0.1` to believe it.
	From string
	// Configure, if set, has the last word on the client's configuration.
	Configure func(*ssh.ClientConfig)
}

// Client is one SSH connection. It can run many commands.
type Client struct {
	*ssh.Client
	Login Login // connect with it again to be the same player
	t     testing.TB
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Status         int // -1 if the connection ended without one
}

// Player connects with a new key, under this user name.
func (s *Server) Player(user string) *Client {
	s.t.Helper()
	return s.Connect(Login{User: user, Key: NewKey()})
}

// Guest connects without a key, under this user name.
func (s *Server) Guest(user string) *Client {
	s.t.Helper()
	return s.Connect(Login{User: user})
}

// Connect is Dial, failing the test on an error.
func (s *Server) Connect(login Login) *Client {
	s.t.Helper()
	client, err := s.Dial(login)
	Must(s.t, err)
	return client
}

// Dial connects and logs in.
func (s *Server) Dial(login Login) (*Client, error) { return Dial(s.t, s.Addr, login) }

// Dial connects to a server by its address, which may be a proxy's.
func Dial(t testing.TB, address string, login Login) (*Client, error) {
	conn, err := net.DialTimeout("tcp", address, Patience)
	if err != nil {
		return nil, err
	}
	return Handshake(t, conn, login)
}

// Handshake logs in over conn, which a test may have wrapped to misbehave.
func Handshake(t testing.TB, conn net.Conn, login Login) (*Client, error) {
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(Patience))
	if login.From != "" {
		if _, err := ProxyHeader(2, login.From).WriteTo(conn); err != nil {
			return nil, err
		}
	}
	peer, channels, requests, err := ssh.NewClientConn(conn, conn.RemoteAddr().String(), login.config())
	if err != nil {
		return nil, err
	}
	_ = conn.SetDeadline(time.Time{})
	return &Client{Client: ssh.NewClient(peer, channels, requests), Login: login, t: t}, nil
}

// ProxyHeader is a PROXY protocol header, of version 1 or 2, for a client's address.
func ProxyHeader(version byte, from string) *proxyproto.Header {
	source := net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(from), 50000))
	return proxyproto.HeaderProxyFromAddrs(version, source, source)
}

func (l Login) config() *ssh.ClientConfig {
	auth := ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, fmt.Errorf("the server prompted a guest: %q", questions)
		}
		return nil, nil
	})
	if l.Key != nil {
		auth = ssh.PublicKeys(l.Key.Signer)
	}
	config := &ssh.ClientConfig{
		User:              cmp.Or(l.User, "player"),
		Auth:              []ssh.AuthMethod{auth},
		HostKeyCallback:   ssh.InsecureIgnoreHostKey(),
		HostKeyAlgorithms: []string{ssh.KeyAlgoED25519},
		Config:            ssh.Config{KeyExchanges: []string{ssh.KeyExchangeCurve25519}}, // the cheapest
	}
	if l.Configure != nil {
		l.Configure(config)
	}
	return config
}

// Run is Exec, failing the test on an error.
func (c *Client) Run(command, stdin string) Result {
	c.t.Helper()
	result, err := c.Exec(command, stdin)
	Must(c.t, err)
	return result
}

// Output runs a command with no input, and returns its stdout. It fails the
// test unless the status is 0.
func (c *Client) Output(command string) string {
	c.t.Helper()
	result := c.Run(command, "")
	if result.Status != 0 {
		c.t.Fatalf("%q ended with %+v", command, result)
	}
	return result.Stdout
}

// Exec runs a command with no PTY, gives it stdin and the end of input, and
// waits for it. An empty command asks for a shell, as ssh does.
func (c *Client) Exec(command, stdin string) (Result, error) {
	session, err := c.NewSession()
	if err != nil {
		return Result{}, err
	}
	defer session.Close()
	var stdout, stderr strings.Builder
	session.Stdin, session.Stdout, session.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := begin(session, command); err != nil {
		return Result{}, err
	}
	giveUp := time.AfterFunc(Patience, func() { c.Close() })
	status := statusOf(session.Wait())
	result := Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}
	if !giveUp.Stop() {
		return result, fmt.Errorf("%q has not ended after %v: %+v", command, Patience, result)
	}
	return result, nil
}

func begin(session *ssh.Session, command string) error {
	if command == "" {
		return session.Shell()
	}
	return session.Start(command)
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return exit.ExitStatus()
	}
	if _, ok := errors.AsType[*ssh.ExitMissingError](err); ok {
		return -1
	}
	return 0 // any other error is about input that the command did not wait for
}
