package hostkeys

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
)

func fingerprints(t *testing.T, dir string) []string {
	t.Helper()
	signers, err := Load(dir)
	if err != nil {
		t.Error(err)
	}
	var all []string
	for _, signer := range signers {
		all = append(all, signer.PublicKey().Type()+" "+ssh.FingerprintSHA256(signer.PublicKey()))
	}
	return all
}

func TestKeysAreCreatedOnceAndPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state", "hostkeys")
	first := fingerprints(t, dir)
	if again := fingerprints(t, dir); !slices.Equal(first, again) {
		t.Errorf("the keys changed from %q to %q", first, again)
	}
	if len(first) != 3 || !strings.HasPrefix(first[0], "ssh-ed25519 ") {
		t.Errorf("got %q, want three keys with Ed25519 first", first)
	}
	entries, _ := os.ReadDir(dir)
	if len(entries) != 3 {
		t.Errorf("the directory holds %v, want the three keys alone", entries)
	}
	for _, entry := range entries {
		if info, _ := entry.Info(); info.Mode() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", entry.Name(), info.Mode())
		}
	}
}

func TestStartersThatRaceAgree(t *testing.T) {
	dir := t.TempDir()
	quick := kind{generate: func() (crypto.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 1024) }}
	if err := quick.create(filepath.Join(dir, "ssh_host_rsa_key")); err != nil {
		t.Fatal(err)
	}
	loaded := make([][]string, 16)
	var starters sync.WaitGroup
	for i := range loaded {
		starters.Go(func() { loaded[i] = fingerprints(t, dir) })
	}
	starters.Wait()
	kept := fingerprints(t, dir)
	for _, got := range loaded {
		if !slices.Equal(got, kept) {
			t.Fatalf("a starter got %q, but the directory has %q", got, kept)
		}
	}
}

func TestTheLoserOfARaceKeepsTheWinnersFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	for _, content := range []string{"winner", "loser"} {
		if err := writeOnce(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != "winner" {
		t.Errorf("the file holds %q", got)
	}
}

func TestAnUnusableKeyIsReportedAndKept(t *testing.T) {
	cases := map[string]struct {
		create func(path string) error
		cause  string
	}{
		"empty": {func(path string) error { return os.WriteFile(path, nil, 0o600) }, "no key found"},
		"garbage": {func(path string) error { return os.WriteFile(path, []byte("hello"), 0o600) },
			"restore the file"},
		"another type":  {kinds[1].create, "not ssh-ed25519"},
		"directory":     {func(path string) error { return os.Mkdir(path, 0o700) }, "directory"},
		"dangling link": {func(path string) error { return os.Symlink("unmounted", path) }, "no such file"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "ssh_host_ed25519_key")
			if err := c.create(path); err != nil {
				t.Fatal(err)
			}
			before, _ := os.Lstat(path)
			_, err := Load(dir)
			if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("got %v, want the path and %q", err, c.cause)
			}
			if after, _ := os.Lstat(path); !os.SameFile(before, after) || before.Size() != after.Size() {
				t.Error("the file was replaced")
			}
		})
	}
}
