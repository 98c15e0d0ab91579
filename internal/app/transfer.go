package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"codebreaker/internal/store"
)

var errInterrupted = errors.New("interrupted")

func defineExport(flags *pflag.FlagSet) action {
	var storage storageFlags
	storage.define(flags)
	return func(ctx context.Context, p Process, _ []string) error {
		db, err := storage.openPersistent(ctx, p, true)
		if err != nil {
			return err
		}
		defer db.Close()

		progress := newProgress(p.Stderr, "Exported")
		if _, onTerminal := terminalOf(p.Stdout); onTerminal {
			progress.terminal = nil
		}
		// Through a pipe, so that a signal ends the export even while stdout is not being read.
		reader, writer := io.Pipe()
		defer context.AfterFunc(ctx, func() { reader.CloseWithError(errInterrupted) })()
		written := make(chan error, 1)
		go func() {
			_, err := io.Copy(p.Stdout, reader)
			reader.CloseWithError(err)
			written <- err
		}()
		err = storage.export(ctx, p, db, writer, progress)
		writer.Close()
		select {
		case writeErr := <-written:
			if err == nil {
				err = writeErr
			}
		case <-ctx.Done():
			err = errInterrupted
		}
		progress.clear()
		if err != nil {
			return fmt.Errorf("the export is incomplete: %w", err)
		}
		if progress.terminal != nil {
			fmt.Fprintf(p.Stderr, "%s.\n", progress)
		}
		return nil
	}
}

// export ends its snapshot before a reader can stall it, since an open one keeps
// SQLite from emptying its log and PostgreSQL from vacuuming.
func (s *storageFlags) export(ctx context.Context, p Process, db *store.Store, to io.Writer, progress *progress) error {
	produce := func(to io.Writer) error { return db.Export(ctx, to, progress.update) }
	if isRegularFile(p.Stdout) {
		return produce(to)
	}
	dir := p.getenv("TMPDIR")
	if !db.Shared() {
		dir, _ = s.directory(p) // the store was opened there
	}
	err := spool(dir, to, produce)
	if !errors.Is(err, errNoSpool) {
		return err
	}
	// A full disk is no time to refuse a backup.
	progress.clear()
	fmt.Fprintf(p.Stderr, "codebreaker: the export holds its snapshot open until all of it is read: %v\n", err)
	return produce(to)
}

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
