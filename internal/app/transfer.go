package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"codebreaker/internal/store"
)

var errInterrupted = errors.New("interrupted")

func defineExport(flags *pflag.FlagSet) action {
	var storage storageFlags
	storage.define(flags)
	return func(ctx context.Context, p Process, _ []string) error {
		db, err := storage.openLasting(ctx, p, true)
		if err != nil {
			return err
		}
		defer db.Close()

		meter := newProgress(p, "Exported")
		if _, mixed := terminalOf(p.Stdout); mixed {
			meter.terminal = nil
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
		err = db.Export(ctx, writer, meter.reached)
		writer.Close()
		select {
		case late := <-written:
			if err == nil {
				err = late
			}
		case <-ctx.Done():
			err = errInterrupted
		}
		if meter.clear(); err != nil {
			return fmt.Errorf("the export is incomplete: %w", err)
		}
		if meter.terminal != nil {
			fmt.Fprintf(p.Stderr, "%s.\n", meter)
		}
		return nil
	}
}

func defineImport(flags *pflag.FlagSet) action {
	var storage storageFlags
	storage.define(flags)
	return func(ctx context.Context, p Process, args []string) error {
		if len(args) != 1 {
			return usageError("import takes one FILE that export wrote, or - for standard input")
		}
		meter := newProgress(p, "Imported")
		name, source := "standard input", p.Stdin
		if args[0] != "-" {
			file, size, err := openExport(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			name, source, meter.file, meter.size = args[0], file, file, size
		}
		db, err := storage.openLasting(ctx, p, false)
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
		err = db.Import(ctx, reader, meter.reached)
		if meter.clear(); err != nil {
			if db.Close(); ctx.Err() != nil {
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
		fmt.Fprintf(p.Stderr, "%s into %s.\n", meter, target)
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

// openLasting opens the server's store. A reader creates nothing, not even the
// data directory.
func (s *storageFlags) openLasting(ctx context.Context, p Process, readOnly bool) (*store.Store, error) {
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

// progress counts records, and shows the count on one line of a terminal.
type progress struct {
	terminal io.Writer // nil to show nothing
	verb     string
	records  int
	shownAt  time.Time
	width    int

	file io.Seeker // that is being read, if its size is known
	size int64
}

func newProgress(p Process, verb string) *progress {
	meter := &progress{verb: verb}
	if _, ok := terminalOf(p.Stderr); ok {
		meter.terminal = p.Stderr
	}
	return meter
}

func (m *progress) String() string {
	if m.records == 1 {
		return m.verb + " 1 record"
	}
	return fmt.Sprintf("%s %d records", m.verb, m.records)
}

func (m *progress) reached(records int) {
	if m.records = records; m.terminal == nil || time.Since(m.shownAt) < time.Second/10 {
		return
	}
	line := m.String() + " so far"
	if m.size > 0 {
		if read, err := m.file.Seek(0, io.SeekCurrent); err == nil {
			line += fmt.Sprintf(" (%d%%)", 100*read/m.size)
		}
	}
	fmt.Fprintf(m.terminal, "\r%-*s", m.width, line)
	m.shownAt, m.width = time.Now(), max(m.width, len(line))
}

func (m *progress) clear() {
	if m.width > 0 {
		fmt.Fprintf(m.terminal, "\r%*s\r", m.width, "")
	}
}
