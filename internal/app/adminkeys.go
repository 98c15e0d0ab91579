package app

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/typed"
)

// adminKeys are the keys in the --admin-keys file.
type adminKeys struct {
	path         string // empty for no admins
	log          *slog.Logger
	fingerprints atomic.Pointer[map[string]bool]
}

func (a *adminKeys) has(fingerprint string) bool {
	fingerprints := a.fingerprints.Load()
	return fingerprints != nil && (*fingerprints)[fingerprint]
}

// load reads the file. If any line is wrong, nothing changes.
func (a *adminKeys) load() error {
	if a.path == "" {
		return nil
	}
	text, err := os.ReadFile(a.path)
	if err != nil {
		return fmt.Errorf("admin keys: %w", err)
	}
	fingerprints := map[string]bool{}
	for index, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, err := parseAdminKey(line)
		if err != nil {
			return fmt.Errorf("admin keys %s, line %d: %w", a.path, index+1, err)
		}
		fingerprints[ssh.FingerprintSHA256(key)] = true
	}
	a.fingerprints.Store(&fingerprints)
	a.log.Info("read the admin keys", "keys", len(fingerprints))
	return nil
}

func parseAdminKey(line string) (ssh.PublicKey, error) {
	key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return nil, errors.New("not a public key; put the content of a .pub file on each line")
	}
	if _, ok := key.(*ssh.Certificate); ok {
		return nil, errors.New("this is a certificate; list the key itself")
	}
	for _, option := range options {
		// To ignore from= or command= would grant more than the line says.
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		if name != "restrict" && name != "pty" && !strings.HasPrefix(name, "no-") {
			return nil, fmt.Errorf("the option %s is not supported; remove it", typed.Quote(name))
		}
	}
	return key, nil
}
