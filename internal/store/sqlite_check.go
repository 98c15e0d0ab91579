package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	driver "modernc.org/sqlite" // also registers itself with database/sql
	codes "modernc.org/sqlite/lib"
)

// checkedAtStart is the largest file that is checked page by page before the
// server starts. A larger one is checked while it serves, so that start-up does
// not grow with history.
const checkedAtStart = 16 << 20

var errCorrupt = errors.New("it is corrupt")

func isDamage(err error) bool {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		primary := failure.Code() & 0xff
		return primary == codes.SQLITE_CORRUPT || primary == codes.SQLITE_NOTADB
	}
	return errors.Is(err, errCorrupt)
}

// sizeOf is 0 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// checkLength finds the damage that SQLite would paper over. It fills a cut page
// with zeros, and deletes the log of a file that is empty or has one byte.
func checkLength(path string) error {
	const pageSize = 4096
	switch size, logged := sizeOf(path), sizeOf(path+"-wal") > 0; {
	case logged && size < pageSize:
		return fmt.Errorf("%w (its -wal file has data, but it has none)", errCorrupt)
	case !logged && size%pageSize != 0:
		return fmt.Errorf("%w (cut short, or not a database)", errCorrupt)
	}
	return nil
}

// inspect refuses a file that is damaged or belongs to another program.
func (e *sqlite) inspect(ctx context.Context, path string, version int) error {
	if version == 0 {
		return refuseForeign(ctx, e.readPool,
			`SELECT count(*) > 0 FROM sqlite_schema WHERE tbl_name NOT IN ('schema_versions', 'sqlite_sequence')`)
	}
	// The marker makes every later start wait for the check, until it passes.
	marker := path + ".damaged"
	if sizeOf(path) <= checkedAtStart || sizeOf(marker) > 0 {
		err := e.checkPages(ctx)
		if err == nil {
			_ = os.Remove(marker) // there is rarely one
		}
		return err
	}
	e.workers.Go(func() {
		switch err := e.checkPages(e.closing); {
		case isDamage(err):
			_ = os.WriteFile(marker, []byte(err.Error()+"\n"), 0o600) // without it, the next check comes here again
			e.damage.Store(&err)
			e.store.log.Error("the database failed its check and is no longer used; restore it from a backup", "path", path, "error", err)
		case err != nil && e.closing.Err() == nil:
			e.store.log.Warn("the database could not be checked", "path", path, "error", err)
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
		return fmt.Errorf("%w (%s)", errCorrupt, strings.Join(strings.Fields(verdict), " "))
	}
	return nil
}
