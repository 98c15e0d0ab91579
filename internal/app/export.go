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
		export := func(to io.Writer) error { return db.Export(ctx, to, progress.update) }
		switch info := infoOf(p.Stdout); {
		case path != "":
			err = replaceFile(path, export)
		case info != nil && info.Mode().IsRegular():
			err = writeRedirected(p, info.Mode(), export)
		default:
			err = writePiped(ctx, p, storage.spoolDirectory(p), progress, export)
		}
		progress.clear()
		if err != nil && ctx.Err() != nil {
			err = errInterrupted
		}
		if err != nil {
			return fmt.Errorf("the export is incomplete: %w", err)
		}
		// The store is named, so that a backup of an abandoned one is noticed.
		if path != "" || !stderrJoinsStdout(p) {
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
	case isPostgresURL(args[0]):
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
		err = failure.Err // without the temporary name, which the operator never gave
	}
	if err != nil {
		return fmt.Errorf("cannot create a file in %s: %w", dir, err)
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(produce(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	// Windows cannot sync a directory.
	if err := os.Rename(file.Name(), path); err != nil || runtime.GOOS == "windows" {
		return err
	}
	parent, err := os.Open(dir)
	if err != nil {
		return nil //nolint:nilerr // a directory may allow writing but not reading
	}
	return cmp.Or(parent.Sync(), parent.Close())
}
