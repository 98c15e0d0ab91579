package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"codebreaker/internal/tools/wake"
)

const (
	sqliteReaders = 4

	readerPragmas = "mode=ro&_pragma=busy_timeout(2000)"
	writerPragmas = "_pragma=busy_timeout(2000)&_pragma=foreign_keys(1)&_pragma=temp_store(MEMORY)"
	// Writes wait during a checkpoint, so checkpoints are smaller than SQLite's usual 1,000 pages.
	filePragmas = "&_pragma=secure_delete(1)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=wal_autocheckpoint(400)&_pragma=journal_size_limit(67108864)&_pragma=cache_size(-8192)"
)

func openSQLiteMemory(ctx context.Context, s *Store) (engine, error) {
	e := newSQLite(s)
	if err := e.startWriter(ctx, "file::memory:?"+writerPragmas, 0); err != nil {
		return nil, errors.Join(err, e.close())
	}
	return e, nil
}

func openSQLiteFile(ctx context.Context, s *Store, config Config) (engine, error) {
	e := newSQLite(s)
	if err := e.openFile(ctx, config); err != nil {
		if isDamage(err) {
			err = fmt.Errorf("%w; restore it from a backup", err)
		} else if isShortOfSpace(err) {
			err = fmt.Errorf("%w; check that its disk has free space", err)
		}
		return nil, errors.Join(fmt.Errorf("cannot open the database %s: %w", config.File, err), e.close())
	}
	return e, nil
}

func (e *sqlite) openFile(ctx context.Context, config Config) error {
	path, err := filepath.Abs(config.File)
	if err != nil {
		return err
	}
	e.path = path
	if config.ReadOnly {
		_, err = os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			err = fs.ErrNotExist // the original error would repeat the path
		}
		err = cmp.Or(err, checkLength(path))
	} else {
		err = e.claimFile(path)
	}
	if err != nil {
		return err
	}

	_, noLog := os.Stat(path + "-wal") // a clean stop leaves none
	uri := fileURI(path)
	readers, err := sql.Open("sqlite", uri+"?"+readerPragmas)
	if err != nil {
		return err
	}
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	e.readPool, e.readers = readers, &prepared{db: readers}

	// Everything that can refuse the file runs before anything can write to it.
	version, err := storedVersion(ctx, readers, `SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'schema_versions'`)
	if err != nil {
		return err
	}
	if config.ReadOnly {
		return requireUsed(version)
	}
	if err := e.inspect(ctx, version); err != nil {
		return err
	}
	if err := e.startWriter(ctx, uri+"?"+writerPragmas+filePragmas, version); err != nil {
		return err
	}
	if err := e.vacuumOnce(ctx); err != nil {
		e.store.log.Warn("what earlier versions erased stays in the file until a start can rebuild it", "error", err)
	}
	if noLog == nil { // a crash may have come between an erasure and its wipe
		e.noteErasure()
	}
	e.workers.Go(func() { wake.KeepRunning(e.closing, e.store.log, "wiping erased data", e.wipeAfterErasures) })
	return nil
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// claimFile locks the database against a second server, and creates it private:
// it holds the secrets of games under way.
func (e *sqlite) claimFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	e.lock = flock.New(path + ".lock")
	if locked, err := e.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return errors.New("another codebreaker is using this data directory")
	}
	if err := checkLength(path); err != nil {
		return err
	}
	// Given a file that it may not write to, SQLite would quietly open it for reading.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func (e *sqlite) startWriter(ctx context.Context, dsn string, version int) (err error) {
	e.writePool, err = sql.Open("sqlite", dsn)
	if err != nil {
		return err
	}
	// An in-memory database lasts only as long as its one connection.
	e.writePool.SetMaxOpenConns(1)
	if err := migrate(ctx, e.writePool, version, "", e.store.log); err != nil {
		return err
	}
	e.writeConn, err = e.writePool.Conn(ctx)
	if err != nil {
		return err
	}
	e.writer = &prepared{db: e.writeConn}
	if e.path != "" {
		if err := e.rememberFiles(); err != nil {
			return err
		}
	}
	e.workers.Go(e.serveWrites)
	return nil
}
