package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	driver "modernc.org/sqlite" // also registers itself with database/sql
	codes "modernc.org/sqlite/lib"

	"codebreaker/internal/tools/wake"
)

// Every start checks the file page by page. It waits for the verdict if the
// file is small or its seal is broken. Otherwise the check runs beside the
// server, so that start-up does not grow with history.
const (
	checkedAtStart = 4 << 20
	// sealSuffix names the note of how a server left the file when it stopped.
	// While one runs, and so after a crash, it is empty.
	sealSuffix = ".seal"
)

func sealOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d bytes, modified %s\n", info.Size(), info.ModTime().UTC())
}

// seal writes the note of how the file was left. It ignores failure, which only changes when the next check runs.
func (e *sqlite) seal(text string) { _ = os.WriteFile(e.path+sealSuffix, []byte(text), 0o600) }

var errCorrupt = errors.New("it is corrupt")

func isDamage(err error) bool {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		primary := failure.Code() & 0xff
		return primary == codes.SQLITE_CORRUPT || primary == codes.SQLITE_NOTADB
	}
	return errors.Is(err, errCorrupt)
}

// isShortOfSpace recognizes what SQLite calls an I/O error when it cannot make a file longer.
func isShortOfSpace(err error) bool {
	failure, ok := errors.AsType[*driver.Error](err)
	return ok && (failure.Code() == codes.SQLITE_IOERR_SHMSIZE || failure.Code() == codes.SQLITE_IOERR_WRITE)
}

// sizeOf is 0 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// checkLength finds damage that SQLite would hide. SQLite fills a cut page with zeros, and deletes
// the log of a file that is empty or has one byte.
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
func (e *sqlite) inspect(ctx context.Context, version int) error {
	if version == 0 {
		return refuseForeign(ctx, e.readPool,
			`SELECT count(*) > 0 FROM sqlite_schema WHERE tbl_name NOT IN ('schema_versions', 'sqlite_sequence')`)
	}
	seal, _ := os.ReadFile(e.path + sealSuffix)
	if sizeOf(e.path) <= checkedAtStart || len(seal) > 0 && string(seal) != sealOf(e.path) {
		err := e.checkPages(ctx)
		if err == nil {
			e.seal("")
		}
		return err
	}
	e.seal("")
	e.workers.Go(func() { wake.Guard(e.store.log, "checking the database", e.checkWhileServing) })
	return nil
}

func (e *sqlite) checkWhileServing() {
	switch err := e.checkPages(e.closing); {
	case isDamage(err):
		e.seal(err.Error() + "\n")
		e.damage.Store(&err)
		e.store.log.Error("the database failed its check and is no longer used; restore it from a backup",
			"path", e.path, "error", err)
	case err != nil && e.closing.Err() == nil:
		e.store.log.Warn("the database could not be checked", "path", e.path, "error", err)
	}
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
