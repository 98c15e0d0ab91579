package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/spf13/pflag"

	"codebreaker/internal/state/store"
)

func defineExport(flags *pflag.FlagSet) action {
	var storage storageFlags
	storage.define(flags)
	return func(ctx context.Context, p Process, args []string) error {
		path, err := exportPath(args)
		if err != nil {
			return err
		}
		db, err := storage.openPersistent(ctx, p, true)
		if err != nil {
			return err
		}
		defer db.Close()
		lastPlayed, err := db.LastPlayed(ctx)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", db.Name(), err)
		}

		progress := newProgress(p.Stderr, "Exported")
		if path != "" {
			err = replaceFile(path, func(to io.Writer) error { return db.Export(ctx, to, progress.update) })
		} else {
			err = storage.exportToStdout(ctx, p, db, progress)
		}
		progress.clear()
		if err != nil && ctx.Err() != nil {
			err = errInterrupted
		}
		if err != nil {
			return fmt.Errorf("the export is incomplete: %w", err)
		}
		// A store that was left behind would otherwise pass for the one in use.
		if path != "" || !errorsJoinOutput(p) {
			fmt.Fprintf(p.Stderr, "%s from %s. %s.\n", progress, db.Name(), lastGame(lastPlayed, db.Now()))
		}
		return nil
	}
}

func lastGame(played, now time.Time) string {
	if played.IsZero() {
		return "It has no games"
	}
	text := "Its last game was played at " + played.Format("2006-01-02 15:04") + " UTC"
	if days := now.Sub(played) / (24 * time.Hour); days > 1 {
		text += fmt.Sprintf(", %d days ago", int64(days))
	}
	return text
}

var databaseFile = regexp.MustCompile(
	`^(` + regexp.QuoteMeta(serverDatabase) + `|` + regexp.QuoteMeta(playDatabase) + `)(-wal|-shm|\.lock|\.seal)?$`)

// exportPath finds the file to write, behind any link. It is "" for stdout.
func exportPath(args []string) (string, error) {
	switch {
	case len(args) == 0 || len(args) == 1 && args[0] == "-":
		return "", nil
	case len(args) > 1 || args[0] == "":
		return "", usageError("export takes one FILE to write, or none for standard output")
	case (&storageFlags{location: args[0]}).isPostgres():
		return "", usageError("export takes a FILE; a postgres:// URL goes after --store")
	}
	path := args[0]
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", usageError("%s is a directory, pipe or device; name a file, or none for standard output", path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if databaseFile.MatchString(filepath.Base(path)) || databaseFile.MatchString(filepath.Base(args[0])) {
		return "", usageError("%s is the name of a database's own file; FILE is the backup to write, like backup.jsonl",
			path)
	}
	return path, nil
}

// replaceFile puts a private file at path once all of it is on the disk. Until
// then an earlier file stays as it is.
func replaceFile(path string, produce func(io.Writer) error) error {
	dir := filepath.Dir(path)
	file, err := os.CreateTemp(dir, ".codebreaker-export-*")
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // the temporary name would only puzzle
	}
	if err != nil {
		return fmt.Errorf("cannot create a file in %s: %w", dir, err)
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(produce(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil || runtime.GOOS == "windows" { // which syncs no directory
		return err
	}
	parent, err := os.Open(dir)
	if err != nil {
		return nil //nolint:nilerr // a drop directory may be written to and not read
	}
	return cmp.Or(parent.Sync(), parent.Close())
}

// errorsJoinOutput reports whether, as after 2>&1, a message would spoil the export.
func errorsJoinOutput(p Process) bool {
	_, onTerminal := terminalOf(p.Stdout)
	return !onTerminal && os.SameFile(infoOf(p.Stdout), infoOf(p.Stderr))
}

// infoOf is nil unless w is an open file.
func infoOf(w io.Writer) (info fs.FileInfo) {
	if file, ok := w.(*os.File); ok {
		info, _ = file.Stat()
	}
	return info
}

func (s *storageFlags) exportToStdout(ctx context.Context, p Process, db *store.Store, progress *progress) error {
	if info := infoOf(p.Stdout); info != nil && info.Mode().IsRegular() {
		file := p.Stdout.(*os.File)
		// The shell made the file, and as a rule for all to read.
		if info.Mode()&0o077 != 0 && file.Chmod(info.Mode()&0o700) != nil && !errorsJoinOutput(p) {
			fmt.Fprintln(p.Stderr, "codebreaker: others can read this export, and only its owner can change that; use `export FILE`")
		}
		return cmp.Or(db.Export(ctx, file, progress.update), file.Sync())
	}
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
	err := s.exportToPipe(ctx, p, db, writer, progress)
	writer.Close()
	select {
	case writeErr := <-written:
		return cmp.Or(err, writeErr)
	case <-ctx.Done():
		return errInterrupted
	}
}

// exportToPipe ends its snapshot before a reader can stall it, since an open one keeps
// SQLite from emptying its log and PostgreSQL from vacuuming.
func (s *storageFlags) exportToPipe(ctx context.Context, p Process, db *store.Store, to io.Writer,
	progress *progress) error {
	produce := func(to io.Writer) error { return db.Export(ctx, to, progress.update) }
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
