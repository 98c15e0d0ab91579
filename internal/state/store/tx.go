package store

import (
	"context"
	"database/sql"
	"fmt"
	"runtime/debug"
	"time"
)

// runner is a connection, a pool or a transaction.
type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Tx offers the queries. They return no errors: the first one that fails ends
// the transaction's function there and then, running its deferred calls, so
// nothing is ever concluded from an answer that did not come.
type Tx struct {
	ctx       context.Context
	db        runner
	now       time.Time
	locking   string // the clause that locks a row, where the engine needs one
	collation string // the clause under which lower() is ASCII's, where the database needs one
	changes   []Change
	overdue   []string // see RoundOver
	erased    bool     // a name or a key was deleted, and must leave the files
	err       error
	unwinds   bool // inside run; outside it, a failed query returns, and later ones do nothing
}

// Now is when the transaction began.
func (tx *Tx) Now() time.Time { return tx.now }

// stopIfFailed unwinds to run.
func (tx *Tx) stopIfFailed() {
	if tx.unwinds && tx.err != nil {
		panic(tx.err)
	}
}

// run calls fn. A panic becomes an error, since SQLite's one writer serves
// every connection.
func (tx *Tx) run(fn func(*Tx) error) (err error) {
	tx.unwinds = true
	defer func() {
		tx.unwinds = false
		if value := recover(); value != nil {
			err = fmt.Errorf("panic in a transaction: %v\n%s", value, debug.Stack())
		}
		if tx.err != nil {
			err = tx.err
		}
	}()
	return fn(tx)
}

// exec returns the number of rows changed.
func (tx *Tx) exec(query string, args ...any) (changed int64) {
	defer tx.stopIfFailed()
	if tx.err != nil {
		return 0
	}
	result, err := tx.db.ExecContext(tx.ctx, query, toColumns(args)...)
	if err == nil {
		changed, err = result.RowsAffected()
	}
	tx.err = err
	return changed
}

func (tx *Tx) exists(query string, args ...any) bool {
	_, found := one[int](tx, query, args...)
	return found
}

// sameText is the SQL that compares a column with $1, ignoring ASCII case.
func (tx *Tx) sameText(column string) string {
	return `lower(` + column + tx.collation + `) = lower($1` + tx.collation + `)`
}

// scan streams a query's rows through as many of the targets as it has columns.
// visit may stop it by setting tx.err.
func (tx *Tx) scan(targets []any, visit func(), query string, args ...any) {
	defer tx.stopIfFailed()
	if tx.err != nil {
		return
	}
	rows, err := tx.db.QueryContext(tx.ctx, query, toColumns(args)...)
	if err != nil {
		tx.err = err
		return
	}
	defer rows.Close()
	columns, _ := rows.Columns() // a failure shows in rows.Err
	targets = targets[:min(len(targets), len(columns))]
	for tx.err == nil && rows.Next() {
		tx.err = rows.Scan(targets...)
		if tx.err == nil {
			visit()
		}
	}
	if tx.err == nil {
		tx.err = rows.Err()
	}
}
