package store

import (
	"context"
	"database/sql"
	"fmt"
	"runtime/debug"
	"strconv"
	"strings"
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
	_, found := one(tx, itself[int], query, args...)
	return found
}

// sameText is the SQL that compares a column with $1, ignoring ASCII case.
func (tx *Tx) sameText(column string) string {
	return `lower(` + column + tx.collation + `) = lower($1` + tx.collation + `)`
}

// itself is the fields function for a query with one column.
func itself[T any](value *T) []any { return []any{value} }

// scan streams a query's rows through targets. visit may stop it by setting tx.err.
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

// each streams a query's rows. fields lists where a row's columns go.
func each[T any](tx *Tx, fields func(*T) []any, visit func(T), query string, args ...any) {
	var row T
	tx.scan(toColumns(fields(&row)), func() { visit(row) }, query, args...)
}

func all[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (rows []T) {
	each(tx, fields, func(row T) { rows = append(rows, row) }, query, args...)
	return rows
}

func one[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (first T, found bool) {
	each(tx, fields, func(row T) { first, found = row, true }, query, args...)
	return first, found
}

// scalar is the one column of a query's one row, or zero without a row.
func scalar[T any](tx *Tx, query string, args ...any) T {
	value, _ := one(tx, itself[T], query, args...)
	return value
}

// insert adds as many rows as values fills, and reports false for a duplicate.
func (tx *Tx) insert(table string, columns []string, values []any) bool {
	var rows []byte
	for i := range values {
		if i%len(columns) > 0 {
			rows = append(rows, ", "...)
		} else if i > 0 {
			rows = append(rows, "), ("...)
		}
		rows = strconv.AppendInt(append(rows, '$'), int64(i+1), 10)
	}
	query := fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s) ON CONFLICT DO NOTHING`,
		table, strings.Join(columns, ", "), rows)
	return tx.exec(query, values...) > 0
}
