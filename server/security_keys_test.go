package server_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"io"
	"slices"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

// securityKey signs as an authenticator does; see PROTOCOL.u2f in OpenSSH.
type securityKey struct {
	public  ssh.PublicKey
	private ed25519.PrivateKey
	flags   byte // 1 if it is touched
}

func newSecurityKey(t *testing.T) securityKey {
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	key, err := ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{
		ssh.KeyAlgoSKED25519, string(public), "ssh:",
	}))
	check(t, err)
	return securityKey{public: key, private: private}
}

func (k securityKey) PublicKey() ssh.PublicKey { return k.public }

func (k securityKey) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	application, message := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data)
	flagsAndCounter := []byte{k.flags, 0, 0, 0, 1}
	signature := ed25519.Sign(k.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &ssh.Signature{Format: k.public.Type(), Blob: signature, Rest: flagsAndCounter}, nil
}

func TestASecurityKeyThatNeedsNoTouchGetsIn(t *testing.T) {
	t.Parallel()
	key := newSecurityKey(t)
	list := apptest.WriteFile(t, "keys", "no-touch-required "+string(ssh.MarshalAuthorizedKey(key.public)))
	for _, flags := range [][]string{
		nil, {"--allow-keys", list}, {"--admin-keys", list}, {"--password-file", apptest.WriteFile(t, "password", password)},
	} {
		client := enter(t, start(t, admission.Timeouts{}, flags...), ssh.PublicKeys(key), ssh.Password(password))
		if who := whoami(t, client); who.Key != ssh.FingerprintSHA256(key.public) {
			t.Errorf("%q: came in as %+v", flags, who)
		}
	}
}

func TestASecurityKeyThatIsListedPlainlyNeedsItsTouchAndIsToldSo(t *testing.T) {
	t.Parallel()
	key := newSecurityKey(t)
	touched := key
	touched.flags = 1
	list := apptest.WriteFile(t, "keys", string(ssh.MarshalAuthorizedKey(key.public)))
	for _, flag := range []string{"--allow-keys", "--admin-keys"} {
		s := start(t, admission.Timeouts{}, flag, list)
		_, told, err := attempt(s, apptest.Login{}, ssh.PublicKeys(key))
		wantError(t, err, "handshake failed")
		wantContains(t, told, "no-touch-required")
		if _, told, err := attempt(s, apptest.Login{}, ssh.PublicKeys(touched)); err != nil || told != "" {
			t.Errorf("%s: with a touch it got %v, and was told %q", flag, err, told)
		}
	}
}
