// Package hostkeys keeps an SSH server's identity in a directory: it loads
// the host keys, and creates those that are missing.
package hostkeys

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
)

type kind struct {
	file     string // as OpenSSH names it, so that keys can be copied either way
	keyType  string
	generate func() (crypto.PrivateKey, error)
}

var kinds = []kind{
	{"ssh_host_ed25519_key", ssh.KeyAlgoED25519, func() (crypto.PrivateKey, error) {
		_, key, err := ed25519.GenerateKey(rand.Reader)
		return key, err
	}},
	// Some clients rank RSA above Ed25519 but below ECDSA, which signs far faster.
	{"ssh_host_ecdsa_key", ssh.KeyAlgoECDSA256, func() (crypto.PrivateKey, error) {
		return ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	}},
	{"ssh_host_rsa_key", ssh.KeyAlgoRSA, func() (crypto.PrivateKey, error) {
		return rsa.GenerateKey(rand.Reader, 3072)
	}},
}

// Load returns the Ed25519, ECDSA and RSA host keys in dir, in that order.
//
// A missing key is created with mode 0600. A key that exists is never
// replaced: one that cannot be used is an error. Processes that start together
// on one directory all get the same keys.
func Load(dir string) ([]ssh.Signer, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("host keys: %w", err)
	}
	var signers []ssh.Signer
	for _, kind := range kinds {
		path := filepath.Join(dir, kind.file)
		signer, err := kind.load(path)
		if err != nil {
			return nil, fmt.Errorf("host key %s: %w", path, err)
		}
		signers = append(signers, signer)
	}
	return signers, nil
}

func (k kind) load(path string) (ssh.Signer, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := k.create(path); err != nil {
			return nil, err
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	signer, err := ssh.ParsePrivateKey(text)
	if err != nil {
		return nil, fmt.Errorf("%w; restore the file, or remove it to get a new key", err)
	}
	if found := signer.PublicKey().Type(); found != k.keyType {
		return nil, fmt.Errorf("the key's type is %s, not %s", found, k.keyType)
	}
	return signer, nil
}

func (k kind) create(path string) error {
	key, err := k.generate()
	if err != nil {
		return err
	}
	block, err := ssh.MarshalPrivateKey(key, "")
	if err != nil {
		return err
	}
	return writeOnce(path, pem.EncodeToMemory(block))
}

// writeOnce makes path appear whole or not at all, and leaves it alone if it
// exists by then.
func writeOnce(path string, content []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".new-key-*") // mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// A rename would overwrite the key of a process that got there first.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // not every system can sync a directory
		dir.Close()
	}
	return nil
}
