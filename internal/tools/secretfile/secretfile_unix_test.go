//go:build unix

package secretfile_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestRefusesAFIFOWithoutWaiting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret.code")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, path, "not a regular file")
}

// A link to itself is unreadable even to root, which ignores permissions.
func TestUnreadableFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret.code")
	if err := os.Symlink(path, path); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, path, syscall.ELOOP.Error())
}
