package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"codebreaker/internal/state/store"
)

// Files in the data directory.
const (
	serverDatabase = "codebreaker.db"
	playDatabase   = "play.db"
	hostKeysDir    = "hostkeys"
)

// storageFlags are --data-dir and --store, for every subcommand that has data.
type storageFlags struct {
	dataDir string
	// location is not checked as it is parsed, since the parser's errors would repeat a password in it.
	location string
}

func (s *storageFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&s.dataDir, "data-dir", "",
		"the `DIR` for databases and host keys (default $STATE_DIRECTORY, "+
			"else $XDG_STATE_HOME/codebreaker, else ~/.local/state/codebreaker)")
	flags.StringVar(&s.location, "store", "sqlite", "the `STORE` for games: sqlite, memory or a postgres:// URL")
}

// directory returns the data directory, which may not exist yet.
func (s *storageFlags) directory(p Process) (string, error) {
	// systemd separates several state directories with colons.
	fromSystemd, _, _ := strings.Cut(p.getenv("STATE_DIRECTORY"), string(os.PathListSeparator))
	if dir := cmp.Or(s.dataDir, fromSystemd); dir != "" {
		return dir, nil
	}
	if state := p.getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "codebreaker"), nil
	}
	if home := cmp.Or(p.getenv("HOME"), p.getenv("USERPROFILE")); home != "" {
		return filepath.Join(home, ".local", "state", "codebreaker"), nil
	}
	return "", usageError("HOME is not set, so there is no default data directory; give --data-dir")
}

// config describes the store. On SQLite, that is a file of this name in the data directory.
func (s *storageFlags) config(p Process, file string) (store.Config, error) {
	config := store.Config{Location: s.location, Clock: p.Tuning.Clock}
	if s.location == "memory" || isPostgresURL(s.location) {
		return config, nil
	}
	if s.location != "sqlite" {
		return config, usageError("--store must be sqlite, memory or a postgres:// URL")
	}
	dir, err := s.directory(p)
	config.File = filepath.Join(dir, file)
	return config, err
}

// openPersistent opens the server's store for an export or an import. If it is
// read-only it creates nothing, not even the data directory.
func (s *storageFlags) openPersistent(ctx context.Context, p Process, readOnly bool) (*store.Store, error) {
	if s.location != "sqlite" && !isPostgresURL(s.location) {
		return nil, usageError("--store must be sqlite or a postgres:// URL here, since memory ends with its server")
	}
	config, err := s.config(p, serverDatabase)
	if err != nil {
		return nil, err
	}
	config.ReadOnly = readOnly
	return store.Open(ctx, config)
}

func isPostgresURL(text string) bool {
	return strings.HasPrefix(text, "postgres://") || strings.HasPrefix(text, "postgresql://")
}
