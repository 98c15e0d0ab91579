package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"codebreaker/internal/problem"
	"codebreaker/internal/wake"
)

const (
	postgresConnections = 16
	conflictAttempts    = 5
	migrationLock       = 0x636f6465_62726b72 // "codebrkr"
)

// postgres runs each write as its own transaction, and orders them with row
// locks: first the player's, then the room's.
type postgres struct {
	store    *Store
	config   *pgx.ConnConfig
	db       *sql.DB
	feed     *sql.DB // one connection, so that a busy pool does not pass for a lost database
	readOnly bool

	committed chan struct{} // there are changes that other nodes have not been told of
	notified  chan struct{} // some node has committed changes
	stop      context.CancelFunc
	workers   sync.WaitGroup
}

func openPostgres(ctx context.Context, s *Store, config Config) (engine, error) {
	parsed, err := pgx.ParseConfig(config.Location)
	if err != nil {
		// pgx's error repeats the URL, and hides its password only if it can find it.
		return nil, problem.New(problem.Usage, "the store's postgres:// URL cannot be parsed, or names a file that cannot be read")
	}
	// Part of a password with a bare / or @ is taken for one of these, which errors name.
	if strings.Contains(parsed.Host+parsed.Database, "@") {
		return nil, problem.New(problem.Usage, "the store's postgres:// URL has a stray @; in a password, write / as %%2F and @ as %%40")
	}
	if parsed.ConnectTimeout == 0 {
		parsed.ConnectTimeout = queryTimeout
	}
	e := &postgres{
		store: s, config: parsed, db: stdlib.OpenDB(*parsed), feed: stdlib.OpenDB(*parsed), readOnly: config.ReadOnly,
		committed: make(chan struct{}, 1), notified: make(chan struct{}, 1), stop: func() {},
	}
	e.db.SetMaxOpenConns(postgresConnections)
	e.db.SetMaxIdleConns(postgresConnections)
	if err = e.prepareSchema(ctx); err == nil && !e.readOnly {
		err = e.startFeed(ctx, config.Clock == nil)
	}
	if err != nil {
		err = fmt.Errorf("cannot open the PostgreSQL database %q on %s: %w", parsed.Database, parsed.Host, err)
		return nil, errors.Join(err, e.close())
	}
	return e, nil
}

// prepareSchema holds a lock, so that of nodes starting together one migrates
// and the others find it done.
func (e *postgres) prepareSchema(ctx context.Context) error {
	lock, err := e.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer lock.Rollback() //nolint:errcheck // it only held the lock
	if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
		return err
	}
	version, err := storedVersion(ctx, e.db, `SELECT to_regclass('schema_versions') IS NOT NULL`)
	switch {
	case err != nil:
		return err
	case e.readOnly:
		return requireCurrent(version)
	case version == 0:
		// An extension's tables may be anywhere, and are no sign of another program.
		err := refuseForeign(ctx, e.db, `SELECT count(*) > 0 FROM pg_class
			WHERE relkind = 'r' AND relname <> 'schema_versions' AND relnamespace = to_regnamespace(quote_ident(current_schema()))
			AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')`)
		if err != nil {
			return err
		}
	}
	return migrate(ctx, e.db, goose.DialectPostgres)
}

func (e *postgres) read(fn func(*Tx) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	return (&Tx{ctx: ctx, db: e.db, now: e.store.Now()}).run(fn)
}

func (e *postgres) write(fn func(*Tx) error) (changes []Change, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	for range conflictAttempts {
		err = e.transact(ctx, &sql.TxOptions{ReadOnly: e.readOnly}, func(tx *Tx) error {
			// A node that freezes in mid-transaction must not keep its rows locked,
			// nor take them again with each transaction that it had waiting.
			tx.exec(`SET LOCAL idle_in_transaction_session_timeout = '10s'; SET LOCAL lock_timeout = '5s'`)
			err := fn(tx)
			changes = tx.changes
			return err
		})
		if !isConflict(err) {
			break
		}
	}
	if err == nil && len(changes) > 0 {
		wake.Nudge(e.committed)
	}
	return changes, err
}

func (e *postgres) bulk(ctx context.Context, writable bool, fn func(*Tx) error) error {
	return e.transact(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: !writable || e.readOnly}, fn)
}

func (e *postgres) transact(ctx context.Context, options *sql.TxOptions, fn func(*Tx) error) error {
	transaction, err := e.db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer transaction.Rollback() //nolint:errcheck // does nothing after a commit
	tx := &Tx{ctx: ctx, db: transaction, now: e.store.Now(), locking: ` FOR NO KEY UPDATE`}
	if err := tx.run(fn); err != nil {
		return err
	}
	if e.record(tx); tx.err != nil {
		return tx.err
	}
	return transaction.Commit()
}

// isConflict recognizes a race that was lost, such as for a name. Run again,
// the transaction sees the winner's rows and decides properly.
func isConflict(err error) bool {
	const uniqueViolation, deadlock = "23505", "40P01"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (failure.Code == uniqueViolation || failure.Code == deadlock)
}

func (e *postgres) close() error {
	e.stop()
	e.workers.Wait()
	return errors.Join(e.feed.Close(), e.db.Close())
}
