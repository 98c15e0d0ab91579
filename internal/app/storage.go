package app

import (
	"cmp"
	"log/slog"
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
	// location may hold a password, so it is checked only in config: the flag
	// parser's errors repeat the value.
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

// config describes the store. If that is a file of this name in the data
// directory, it makes the directory.
func (s *storageFlags) config(p Process, file string, log *slog.Logger) (store.Config, error) {
	config := store.Config{Location: s.location, Clock: p.Tuning.Clock, Log: log}
	if s.location == "memory" || s.isPostgres() {
		return config, nil
	}
	if s.location != "sqlite" {
		return config, usageError("--store must be sqlite, memory or a postgres:// URL")
	}
	dir, err := s.directory(p)
	if err != nil {
		return config, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return config, usageError("data directory: %v", err)
	}
	config.File = filepath.Join(dir, file)
	return config, nil
}

func (s *storageFlags) isPostgres() bool {
	return strings.HasPrefix(s.location, "postgres://") || strings.HasPrefix(s.location, "postgresql://")
}
