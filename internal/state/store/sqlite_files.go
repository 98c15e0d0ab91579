package store

import (
	"fmt"
	"os"
	"path/filepath"
)

// rememberFiles notes which files the writer has open. SQLite would go on writing
// to them after they were removed, and the next start would not find its work.
func (e *sqlite) rememberFiles() error {
	target, err := filepath.EvalSymlinks(e.path) // the log is kept beside a link's target
	if err != nil {
		return err
	}
	e.files = map[string]os.FileInfo{}
	for _, path := range []string{e.path, target + "-wal"} {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		e.files[path] = info
	}
	return nil
}

// usable returns an error if the database has failed its check, or for as long
// as its files are not where they were.
func (e *sqlite) usable() error {
	if damage := e.damage.Load(); damage != nil {
		return *damage
	}
	if path := e.misplacedFile(); path != "" {
		if !e.misplaced.Swap(true) {
			e.store.log.Error("a file of the database was removed, moved or replaced; "+
				"put it back, or restart the server", "path", path)
		}
		return fmt.Errorf("%s is no longer the file that was opened", path)
	}
	if e.misplaced.CompareAndSwap(true, false) {
		e.store.log.Info("the database's files are back", "path", e.path)
	}
	return nil
}

func (e *sqlite) misplacedFile() string {
	for path, opened := range e.files {
		if now, err := os.Stat(path); err != nil || !os.SameFile(opened, now) {
			return path
		}
	}
	return ""
}
