package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"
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
		// The store is named, so that an operator who left out the URL sees that the data went to SQLite.
		target := "PostgreSQL"
		if !db.Shared() {
			target = db.Name()
		}
		fmt.Fprintf(p.Stderr, "%s into %s.\n", progress, target)
		return db.Close()
	}
}

// openExport returns the file with its size.
func openExport(path string) (*os.File, int64, error) {
	if isPostgresURL(path) {
		// The usual error would repeat it, password and all.
		return nil, 0, usageError("import takes a FILE; a postgres:// URL goes after --store")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		file.Close()
		return nil, 0, cmp.Or(err, fmt.Errorf("%s is a directory, not a file that export wrote", path))
	}
	return file, info.Size(), nil
}
