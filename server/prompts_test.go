package server_test

import (
	"net"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/pires/go-proxyproto"
	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

// askPass makes ssh put its questions to a shell script.
func askPass(t *testing.T, script string) []string {
	path := apptest.WriteFile(t, "askpass", "#!/bin/sh\n"+script+"\n")
	check(t, os.Chmod(path, 0o700))
	return []string{"SSH_ASKPASS=" + path, "SSH_ASKPASS_REQUIRE=force"}
}

func TestOpenSSHMayStayAtItsHostKeyQuestion(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Login: enough})
	client := s.OpenSSH(apptest.NewKey(), []string{"-o", "StrictHostKeyChecking=ask"}, aGame)
	client.Env = append(client.Env, askPass(t, "sleep 4; echo yes")...)
	wantContains(t, apptest.Finish(t, client, "1234\n").Stdout, won)
}

func TestAClassAtItsPromptsIsWaitedForAndKeepsNobodyOut(t *testing.T) {
	t.Parallel()
	const school, class = "192.0.2.1", 70
	s := start(t, admission.Timeouts{Login: enough}, "--trusted-proxies", "127.0.0.1")
	answered := make(chan struct{})
	var logins errgroup.Group
	for range class {
		asked := make(chan struct{})
		ask := sync.OnceFunc(func() { close(asked) })
		logins.Go(func() error {
			defer ask()
			_, err := s.Dial(apptest.Login{From: school, Configure: func(config *ssh.ClientConfig) {
				config.HostKeyCallback = func(string, net.Addr, ssh.PublicKey) error {
					ask()
					<-answered
					return nil
				}
			}})
			return err
		})
		<-asked
	}
	wantWin(t, s.Connect(apptest.Login{From: school}))
	readToEnd(t, dialTCP(t, s)) // a silent socket that came later has run out of time
	close(answered)
	check(t, logins.Wait())
}

func TestAClientWithOnlyPasswordsIsAGuest(t *testing.T) {
	t.Parallel()
	const password = "hunter2hunter2"
	s := start(t, admission.Timeouts{}, "--log-level", "debug")
	for _, typed := range []string{password, ""} {
		client := s.OpenSSH(nil, []string{"-o", "PreferredAuthentications=password"}, "whoami --json")
		client.Env = append(client.Env, askPass(t, "echo "+typed)...)
		if who := parseIdentity(t, apptest.Finish(t, client, "").Stdout); !who.Guest || who.Key != "" {
			t.Errorf("with the password %q, came in as %+v", typed, who)
		}
	}
	s.Stop()
	if strings.Contains(s.Log.String(), password) {
		t.Errorf("the password is in the log:\n%s", s.Log)
	}
}

func TestOpenSSHWithoutAKeyIsAskedForNoPassword(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	client := s.OpenSSH(nil, nil, "whoami --json")
	client.Env = append(client.Env, askPass(t, `echo "asked: $1" >&2`)...)
	if result := apptest.Finish(t, client, ""); !parseIdentity(t, result.Stdout).Guest || result.Stderr != "" {
		t.Errorf("got %+v", result)
	}
}

func TestKeyscanIsAnsweredAtAListedProxyAddress(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--trusted-proxies", "127.0.0.1")
	host, port, _ := net.SplitHostPort(s.Addr)
	result := apptest.Finish(t, apptest.Command(t, "ssh-keyscan", "-T", "15", "-p", port, host), "")
	wantContains(t, result.Stdout, "ssh-ed25519 ", "ecdsa-sha2-nistp256 ", "ssh-rsa ")
}

// lateHeader sends a PROXY header only once the server has spoken.
type lateHeader struct {
	net.Conn
	header *proxyproto.Header
	first  []byte // what the server said
}

func (l *lateHeader) Write(p []byte) (int, error) {
	if l.header != nil {
		l.first = make([]byte, 1)
		if _, err := l.Conn.Read(l.first); err != nil {
			return 0, err
		}
		if _, err := l.header.WriteTo(l.Conn); err != nil {
			return 0, err
		}
		l.header = nil
	}
	return l.Conn.Write(p)
}

func (l *lateHeader) Read(p []byte) (int, error) {
	if n := copy(p, l.first); n > 0 {
		l.first = nil
		return n, nil
	}
	return l.Conn.Read(p)
}

func TestAProxyHeaderThatFollowsTheBannerIsBelieved(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--trusted-proxies", "127.0.0.1")
	client, err := apptest.Handshake(t, &lateHeader{Conn: dialTCP(t, s), header: apptest.ProxyHeader(1, "192.0.2.7")}, apptest.Login{})
	check(t, err)
	wantWin(t, client)
	client.Close()
	awaitEnd(s, "closed")
	wantContains(t, s.Log.String(), `"address":"192.0.2.7"`)
}
