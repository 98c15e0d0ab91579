package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"codebreaker/internal/tools/wake"
)

// A deleted row has four places to linger in SQLite's files. secure_delete clears
// the row itself. This file clears the rest: the copies that a row left when it
// moved between pages, the log, and what was deleted before secure_delete was on.

var errLogInUse = errors.New("a reader is still using the log")

// noteErasure asks for the files to be wiped soon.
func (e *sqlite) noteErasure() {
	if e.path != "" {
		e.unwiped.Store(true)
		wake.Nudge(e.erasures)
	}
}

// wipeAfterErasures rests four times as long as it works, so that many erasures share a pass.
func (e *sqlite) wipeAfterErasures(ctx context.Context) {
	for wake.Nudged(ctx, e.erasures) {
		began := time.Now()
		err := e.wipe(ctx)
		rest := max(4*time.Since(began), 50*time.Millisecond)
		if err != nil {
			e.store.log.Debug("erased data is still in the database's files; trying again", "error", err)
			wake.Nudge(e.erasures)
			rest += time.Second
		}
		wake.After(ctx, rest)
	}
}

// wipe does nothing unless something has been erased since it last succeeded.
// While a reader holds the log, only the log is tried again, since the pages may be many.
func (e *sqlite) wipe(ctx context.Context) error {
	e.wiping.Lock()
	defer e.wiping.Unlock()
	if e.unwiped.Swap(false) {
		if err := e.clearGaps(ctx); err != nil {
			e.unwiped.Store(true)
			return err
		}
		e.staleLog = true
	}
	if !e.staleLog {
		return nil
	}
	err := e.emptyLog()
	e.staleLog = err != nil
	return err
}

// clearGaps zeroes the unused middle of pages. It passes over the tables that
// grow with play, which name a player only by id.
func (e *sqlite) clearGaps(ctx context.Context) error {
	const pagesAtOnce = 32
	var (
		number int64
		page   []byte
		stale  []int64
	)
	err := e.read(func(tx *Tx) error {
		tx.ctx = ctx
		tx.scan([]any{&number, &page}, func() {
			if !isZero(gapOf(page)) {
				stale = append(stale, number)
			}
		}, `SELECT pgno, data FROM sqlite_schema s CROSS JOIN dbstat d CROSS JOIN sqlite_dbpage
			WHERE s.rootpage > 0 AND s.tbl_name NOT IN ('games', 'moves', 'standings', 'rounds', 'rival_games')
			AND d.name = s.name AND pgno = d.pageno`)
		return nil
	})
	for numbers := range slices.Chunk(stale, pagesAtOnce) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
		_, err = e.write(func(tx *Tx) error {
			for _, number := range numbers {
				// Read again, since it may have changed.
				page := scalar[[]byte](tx, `SELECT data FROM sqlite_dbpage WHERE pgno = $1`, number)
				// Other kinds of page begin with a page number. In a file of this size, that cannot look like a
				// b-tree page's type.
				gap := gapOf(page)
				if len(gap) > 0 && scalar[int64](tx, `SELECT page_count FROM pragma_page_count`) < 2<<24 {
					clear(gap)
					tx.exec(`UPDATE sqlite_dbpage SET data = $2 WHERE pgno = $1`, number, page)
				}
			}
			return nil
		})
	}
	return err
}

// gapOf is the space between a b-tree page's cell pointers and its cells, and nil
// for any other page. See https://sqlite.org/fileformat2.html#b_tree_pages.
func gapOf(page []byte) []byte {
	if len(page) == 0 {
		return nil
	}
	var header int
	switch page[0] {
	case 2, 5: // interior
		header = 12
	case 10, 13: // leaf
		header = 8
	default:
		return nil
	}
	from, to := header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if from > to || to > len(page) {
		return nil
	}
	return page[from:to]
}

func isZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

// emptyLog moves the log into the database and cuts it to nothing. Writes wait
// meanwhile, so it gives up on a reader that takes long, such as an export.
func (e *sqlite) emptyLog() error {
	e.writing.Lock()
	defer e.writing.Unlock()
	if err := e.usable(); err != nil {
		return err
	}
	tx := &Tx{ctx: context.Background(), db: e.writeConn}
	tx.exec(`PRAGMA busy_timeout = 10`)
	type checkpoint struct{ Busy, Logged, Moved int }
	result := scalar[checkpoint](tx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	_, err := e.writeConn.ExecContext(tx.ctx, `PRAGMA busy_timeout = 2000`)
	if result.Busy != 0 {
		return errLogInUse
	}
	return cmp.Or(tx.err, err)
}

// vacuumOnce rebuilds a file that versions 1 and 2 wrote, since they cleared
// nothing that they deleted. user_version notes that it is done.
func (e *sqlite) vacuumOnce(ctx context.Context) error {
	var done bool
	if err := e.writeConn.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&done); err != nil || done {
		return err
	}
	// The copy is as large as the database, so it is not made in memory.
	_, err := e.writeConn.ExecContext(ctx, `PRAGMA temp_store = FILE; VACUUM; PRAGMA user_version = 1`)
	_, restored := e.writeConn.ExecContext(ctx, `PRAGMA temp_store = MEMORY`)
	if e.emptyLog() != nil {
		e.noteErasure()
	}
	return cmp.Or(err, restored)
}
