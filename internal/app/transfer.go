package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"codebreaker/internal/state/store"
)

var errInterrupted = errors.New("interrupted")

func defineImport(flags *pflag.FlagSet) action {
	var storage storageFlags
	storage.define(flags)
	return func(ctx context.Context, p Process, args []string) error {
		if len(args) != 1 {
			return usageError("import takes one FILE that export wrote, or - for standard input")
		}
		progress := newProgress(p.Stderr, "Imported")
		name, source := "standard input", p.Stdin
		if args[0] != "-" {
			file, size, err := openExport(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			name, source, progress.file, progress.size = args[0], file, file, size
		}
		db, err := storage.openPersistent(ctx, p, false)
		if err != nil {
			return err
		}

		// Through a pipe, so that a signal ends the import even while it waits for input.
		reader, writer := io.Pipe()
		defer reader.Close()
		defer context.AfterFunc(ctx, func() { writer.CloseWithError(errInterrupted) })()
		go func() {
			_, err := io.Copy(writer, source)
			writer.CloseWithError(err)
		}()
		err = db.Import(ctx, reader, progress.update)
		progress.clear()
		if err != nil {
			db.Close()
			if ctx.Err() != nil {
				err = errInterrupted
			}
			return fmt.Errorf("nothing was imported from %s: %w", name, err)
		}
		// A URL that went missing on the way would otherwise pass for a move to PostgreSQL.
		target := "PostgreSQL"
		if !db.Shared() {
			dir, _ := storage.directory(p) // the store was opened there
			target = filepath.Join(dir, serverDatabase)
		}
		fmt.Fprintf(p.Stderr, "%s into %s.\n", progress, target)
		return db.Close()
	}
}

func openExport(path string) (_ *os.File, size int64, _ error) {
	if (&storageFlags{location: path}).isPostgres() {
		// The usual error would repeat it, password and all.
		return nil, 0, usageError("import takes a FILE; a postgres:// URL goes after --store")
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return nil, 0, fmt.Errorf("%s is a directory, not a file that export wrote", path)
	}
	file, err := os.Open(path)
	if err != nil || info == nil {
		return file, 0, err
	}
	return file, info.Size(), nil
}

// openPersistent opens the server's store. A reader creates nothing, not even the
// data directory.
func (s *storageFlags) openPersistent(ctx context.Context, p Process, readOnly bool) (*store.Store, error) {
	config := store.Config{Location: s.location, ReadOnly: readOnly}
	if s.location == "sqlite" {
		dir, err := s.directory(p)
		if err != nil {
			return nil, err
		}
		config.File = filepath.Join(dir, serverDatabase)
	} else if !s.isPostgres() {
		return nil, usageError("--store must be sqlite or a postgres:// URL here, since memory ends with its server")
	}
	return store.Open(ctx, config)
}
