package server_test

import (
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func withAuth(methods ...ssh.AuthMethod) func(*ssh.ClientConfig) {
	return func(config *ssh.ClientConfig) { config.Auth = methods }
}

func TestAPlayerIsTheKeyThatSigned(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	for user, key := range map[string]*apptest.Key{"alice": apptest.NewKey(), "bob": apptest.RSAKey()} {
		first := s.Connect(apptest.Login{User: user, Key: key})
		first.Run("mastermind --random --json", "1122\n")
		got := whoami(t, s.Connect(apptest.Login{User: "someone-else", Key: key}))
		if want := (identity{Name: user, Key: key.Fingerprint()}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestGuestsAreAskedNothing(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	for _, login := range []apptest.Login{{User: "carol"}, {User: "guest", Configure: withAuth()}} {
		client := s.Connect(login)
		if who := whoami(t, client); !who.Guest || who.Key != "" || who.Name == login.User {
			t.Errorf("%s came in as %+v", login.User, who)
		}
		wantWin(t, client)
	}
}

func TestOtherUsersNeedAMethod(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	_, err := s.Dial(apptest.Login{User: "carol", Configure: withAuth()})
	wantError(t, err, "unable to authenticate")
	awaitEnd(s, "no_login")
}

// impostor offers a public key whose private half it lacks.
type impostor struct {
	offered ssh.PublicKey
	sign    func(io.Reader, []byte) (*ssh.Signature, error)
}

func (i impostor) PublicKey() ssh.PublicKey { return i.offered }

func (i impostor) Sign(random io.Reader, data []byte) (*ssh.Signature, error) {
	return i.sign(random, data)
}

func TestAKeyThatIsOfferedButNotProvenIsNobody(t *testing.T) {
	t.Parallel()
	owner, own := apptest.NewKey(), apptest.NewKey()
	s := apptest.Start(t, apptest.Options{Admin: owner, Flags: []string{"--store", "memory"}})
	s.Connect(apptest.Login{User: "alice", Key: owner}).Run("mastermind --random --json", "1122\n")

	offers := 0
	unsigned := impostor{owner.PublicKey(), func(io.Reader, []byte) (*ssh.Signature, error) {
		offers++ // the server has said that it would take the key
		return nil, errors.New("the agent refused")
	}}
	interactive := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	client := s.Connect(apptest.Login{User: "alice", Configure: withAuth(ssh.PublicKeys(unsigned), interactive)})
	if who := whoami(t, client); offers != 1 || !who.Guest || who.Key != "" || who.Name == "alice" {
		t.Errorf("after %d offers, came in as %+v", offers, who)
	}
	if result := client.Run("admin status", ""); result.Status != 1 {
		t.Errorf("admin status: %+v", result)
	}

	// A signature of the wrong type fails that key alone, and the next one signs.
	mismatched := impostor{owner.PublicKey(), apptest.RSAKey().Sign}
	client = s.Connect(apptest.Login{User: "alice", Configure: withAuth(ssh.PublicKeys(mismatched, own.Signer))})
	if who := whoami(t, client); who.Key != own.Fingerprint() || who.Name == "alice" {
		t.Errorf("with a second key, came in as %+v", who)
	}

	forged := impostor{owner.PublicKey(), own.Sign}
	if _, err := s.Dial(apptest.Login{User: "alice", Configure: withAuth(ssh.PublicKeys(forged))}); err == nil {
		t.Error("another key's signature was accepted")
	}
}

func TestACertificateCountsAsItsKey(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	key := apptest.NewKey()
	certificate := &ssh.Certificate{Key: key.PublicKey(), CertType: ssh.UserCert, ValidBefore: ssh.CertTimeInfinity}
	certificate.ValidPrincipals = []string{"alice"}
	check(t, certificate.SignCert(rand.Reader, apptest.NewKey().Signer))
	signer, err := ssh.NewCertSigner(certificate, key.Signer)
	check(t, err)
	if who := whoami(t, s.Connect(apptest.Login{Configure: withAuth(ssh.PublicKeys(signer))})); who.Key != key.Fingerprint() {
		t.Errorf("came in as %+v, want the key %s", who, key.Fingerprint())
	}
}

func TestOldAndNewAlgorithmsGetIn(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	for _, c := range []struct{ exchange, hostKey string }{
		{ssh.KeyExchangeMLKEM768X25519, ssh.KeyAlgoED25519},
		{ssh.KeyExchangeECDHP256, ssh.KeyAlgoECDSA256},
		{ssh.KeyExchangeDH14SHA256, ssh.KeyAlgoRSASHA512},
		{ssh.KeyExchangeCurve25519, ssh.KeyAlgoRSASHA256},
	} {
		t.Run(c.exchange, func(t *testing.T) {
			client, err := s.Dial(apptest.Login{Key: apptest.NewKey(), Configure: func(config *ssh.ClientConfig) {
				config.KeyExchanges, config.HostKeyAlgorithms = []string{c.exchange}, []string{c.hostKey}
			}})
			check(t, err)
			result, err := client.Exec(aGame, "1234\n")
			check(t, err)
			wantContains(t, result.Stdout, won)
		})
	}
}

func TestControlBytesInAUserNameReachNoScreen(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	for _, login := range []apptest.Login{{User: "a\x1b[2Jb", Key: apptest.NewKey()}, {User: "a\x1b[2Jb"}} {
		client := s.Connect(login)
		played := client.Run("mastermind --random", "1122\nq\n")
		shown := played.Stdout + played.Stderr + client.Output("whoami") + client.Output("top") + client.Output("stats")
		if strings.Contains(shown, "\x1b") || strings.Contains(shown, "[2J") {
			t.Errorf("the name came through: %q", shown)
		}
	}
}
