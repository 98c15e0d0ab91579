package store

import (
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
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // registers the driver
)

const (
	sqliteReaders = 4
	// checkedAtStart is the largest file that is checked page by page before
	// the server starts. A larger one is checked while it serves, so that
	// start-up does not grow with history.
	checkedAtStart = 16 << 20

	readerPragmas = "mode=ro&_pragma=busy_timeout(2000)"
	writerPragmas = "_pragma=busy_timeout(2000)&_pragma=foreign_keys(1)&_pragma=temp_store(MEMORY)"
	filePragmas   = "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=journal_size_limit(67108864)&_pragma=cache_size(-8192)"
)

func openSQLiteMemory(ctx context.Context, s *Store) (engine, error) {
	e := newSQLite(s)
	if err := e.startWriter(ctx, "file::memory:?"+writerPragmas); err != nil {
		return nil, errors.Join(err, e.close())
	}
	return e, nil
}

func openSQLiteFile(ctx context.Context, s *Store, config Config) (engine, error) {
	e := newSQLite(s)
	if err := e.openFile(ctx, config); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the database %s: %w", config.File, err), e.close())
	}
	return e, nil
}

func (e *sqlite) openFile(ctx context.Context, config Config) error {
	path, err := filepath.Abs(config.File)
	if err != nil {
		return err
	}
	if config.ReadOnly {
		_, err = os.Stat(path)
	} else {
		err = e.claimFile(path)
	}
	if err != nil {
		return err
	}

	uri := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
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
		return requireCurrent(version)
	}
	if err := e.inspect(ctx, path, version); err != nil {
		return err
	}
	return e.startWriter(ctx, uri+"?"+writerPragmas+filePragmas)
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
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// inspect refuses a file that is damaged or belongs to another program.
func (e *sqlite) inspect(ctx context.Context, path string, version int) error {
	if version == 0 {
		var foreign bool
		err := e.readPool.QueryRowContext(ctx, `SELECT count(*) > 0 FROM sqlite_schema
			WHERE tbl_name NOT IN ('schema_versions', 'sqlite_sequence')`).Scan(&foreign)
		if err == nil && foreign {
			err = errors.New("it holds another program's tables")
		}
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() <= checkedAtStart {
		return e.checkPages(ctx)
	}
	e.workers.Go(func() {
		if err := e.checkPages(e.closing); err != nil && e.closing.Err() == nil {
			e.store.log.Error("the database failed its check and is no longer used", "path", path, "error", err)
			e.damage.Store(&err)
		}
	})
	return nil
}

func (e *sqlite) checkPages(ctx context.Context) error {
	var verdict string
	if err := e.readPool.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("it is corrupt (%s); restore it from a backup", strings.Join(strings.Fields(verdict), " "))
	}
	return nil
}

func (e *sqlite) startWriter(ctx context.Context, dsn string) (err error) {
	if e.writePool, err = sql.Open("sqlite", dsn); err != nil {
		return err
	}
	// An in-memory database lives and dies with its one connection.
	e.writePool.SetMaxOpenConns(1)
	if err := migrate(ctx, e.writePool, goose.DialectSQLite3); err != nil {
		return err
	}
	if e.writeConn, err = e.writePool.Conn(ctx); err != nil {
		return err
	}
	e.writer = &prepared{db: e.writeConn}
	e.workers.Go(e.serveWrites)
	return nil
}
