package app

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"syscall"

	"github.com/spf13/pflag"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/admin"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/state/store"
)

// backendFlags are what serve and play both need to open an arena.
type backendFlags struct {
	storageFlags
	secretFile *pflag.Flag
}

func (f *backendFlags) define(flags *pflag.FlagSet) {
	f.storageFlags.define(flags)
	flags.String("secret-file", "secret.code", "the `FILE` with Master Mild's secret; only the default may be missing")
	f.secretFile = flags.Lookup("secret-file")
}

// backend is an arena and the store behind it.
type backend struct {
	arena *arena.Arena
	store *store.Store
}

// open completes config from the flags, and opens the store and the arena.
func (f *backendFlags) open(ctx context.Context, p Process, database string, config arena.Config) (*backend, error) {
	storeConfig, err := f.config(p, database)
	if err != nil {
		return nil, err
	}
	if storeConfig.File != "" {
		if err := os.MkdirAll(filepath.Dir(storeConfig.File), 0o700); err != nil {
			return nil, usageError("data directory: %v", err)
		}
	}
	storeConfig.Log = config.Log
	config.Store, err = store.Open(ctx, storeConfig)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return nil, usageError("%v", err) // no restart makes the data directory writable
	}
	if err != nil {
		return nil, err
	}
	config.SecretFile, config.SecretFileRequired = f.secretFile.Value.String(), f.secretFile.Changed
	config.Limits, config.Choices = p.Tuning.Limits, p.Tuning.Choices
	config.Jobs = maps.Clone(admin.Jobs)
	maps.Copy(config.Jobs, classes.Jobs)
	opened, err := arena.Open(ctx, config)
	if err != nil {
		config.Store.Close()
		return nil, err
	}
	return &backend{arena: opened, store: config.Store}, nil
}

func (b *backend) close() error {
	b.arena.Close()
	return b.store.Close()
}
