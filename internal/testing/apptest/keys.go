package apptest

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
)

// Key is a player's key pair.
type Key struct {
	ssh.Signer
	private crypto.PrivateKey
}

// NewKey makes an Ed25519 key.
func NewKey() *Key {
	_, private, err := ed25519.GenerateKey(rand.Reader)
	return keyOf(private, err)
}

// RSAKey returns the same RSA key every time, as they are slow to make.
func RSAKey() *Key { return rsaKey() }

var (
	rsaKey = sync.OnceValue(func() *Key { return keyOf(rsa.GenerateKey(rand.Reader, 2048)) })
	// The smallest that OpenSSH accepts, since every test process makes one.
	rsaHostKey = sync.OnceValue(func() *Key { return keyOf(rsa.GenerateKey(rand.Reader, 1024)) })
)

func keyOf(private crypto.PrivateKey, err error) *Key {
	if err != nil {
		panic(err)
	}
	signer, err := ssh.NewSignerFromKey(private)
	if err != nil {
		panic(err)
	}
	return &Key{Signer: signer, private: private}
}

// Fingerprint is the key as `whoami` shows it.
func (k *Key) Fingerprint() string { return ssh.FingerprintSHA256(k.PublicKey()) }

// Authorized is the key's line in an authorized_keys file.
func (k *Key) Authorized() string { return string(ssh.MarshalAuthorizedKey(k.PublicKey())) }

// File writes the private key in OpenSSH's format, and returns its path.
func (k *Key) File(t testing.TB) string {
	t.Helper()
	return WriteFile(t, "key", string(k.pem(t)))
}

func (k *Key) pem(t testing.TB) []byte {
	t.Helper()
	block, err := ssh.MarshalPrivateKey(k.private, "")
	Must(t, err)
	return pem.EncodeToMemory(block)
}

// DataDir makes a data directory that already has the one slow host key.
func DataDir(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	Must(t, os.Mkdir(filepath.Join(dir, "hostkeys"), 0o700))
	Must(t, os.WriteFile(filepath.Join(dir, "hostkeys", "ssh_host_rsa_key"), rsaHostKey().pem(t), 0o600))
	return dir
}

// WriteFile makes a private file in a new directory, and returns its path.
func WriteFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
