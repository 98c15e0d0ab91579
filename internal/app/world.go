package app

import (
	"context"

	"github.com/spf13/pflag"

	"codebreaker/internal/arena"
	"codebreaker/internal/store"
)

// worldFlags are what serve and play both need to open an arena.
type worldFlags struct {
	storageFlags
	secretFile *pflag.Flag
}

func (w *worldFlags) define(flags *pflag.FlagSet) {
	w.storageFlags.define(flags)
	flags.String("secret-file", "secret.code", "the `FILE` with Master Mild's secret; only the default may be missing")
	w.secretFile = flags.Lookup("secret-file")
}

// world is an arena and the store behind it.
type world struct {
	arena *arena.Arena
	store *store.Store
}

// open completes config from the flags, and opens the store and the arena.
func (w *worldFlags) open(ctx context.Context, p Process, database string, config arena.Config) (*world, error) {
	storeConfig, err := w.config(p, database, config.Log)
	if err != nil {
		return nil, err
	}
	if config.Store, err = store.Open(ctx, storeConfig); err != nil {
		return nil, err
	}
	config.SecretFile, config.SecretFileRequired = w.secretFile.Value.String(), w.secretFile.Changed
	config.Limits = p.Tuning.Limits
	opened, err := arena.Open(ctx, config)
	if err != nil {
		config.Store.Close()
		return nil, err
	}
	return &world{arena: opened, store: config.Store}, nil
}

func (w *world) close() error {
	w.arena.Close()
	return w.store.Close()
}
