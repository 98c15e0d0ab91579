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

// Tx offers the queries. Like a bufio.Writer it remembers its first error:
// later calls do nothing and find nothing, and the Read or Write that lent it
// returns that error, whatever the caller concluded from the empty answers.
type Tx struct {
	ctx     context.Context
	db      runner
	now     time.Time
	locking string // the clause that locks a row, where the engine needs one
	changes []Change
	err     error
}

// Now is when the transaction began.
func (tx *Tx) Now() time.Time { return tx.now }

// Failed reports whether an empty answer may be an error's, for a caller that
// would act on one outside the database.
func (tx *Tx) Failed() bool { return tx.err != nil }

// run calls fn. A panic becomes an error, since SQLite's one writer serves
// every connection.
func (tx *Tx) run(fn func(*Tx) error) (err error) {
	defer func() {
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
func (tx *Tx) exec(query string, args ...any) int64 {
	if tx.err != nil {
		return 0
	}
	var result sql.Result
	if result, tx.err = tx.db.ExecContext(tx.ctx, query, toColumns(args)...); tx.err != nil {
		return 0
	}
	var changed int64
	changed, tx.err = result.RowsAffected()
	return changed
}

func (tx *Tx) exists(query string, args ...any) bool {
	_, found := one(tx, itself[int], query, args...)
	return found
}

// itself is the fields function for a query with one column.
func itself[T any](value *T) []any { return []any{value} }

// scan streams a query's rows through targets. visit may stop it by setting tx.err.
func (tx *Tx) scan(targets []any, visit func(), query string, args ...any) {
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
		if tx.err = rows.Scan(targets...); tx.err == nil {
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
