package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"codebreaker/internal/tools/wake"
)

const (
	postgresConnections = 16
	conflictAttempts    = 5
	migrationLock       = 0x636f6465_62726b72 // "codebrkr"

	uniqueViolation = "23505"
	deadlock        = "40P01"
)

// postgres runs each write as its own transaction, and orders them with row
// locks: first the player's, then the room's.
type postgres struct {
	store       *Store
	config      *pgx.ConnConfig
	connections connections
	db          *sql.DB
	feed        *sql.DB // one connection, so that a busy pool does not pass for a lost database
	readOnly    bool
	collation   string // see Tx

	committed chan struct{} // there are changes that other nodes have not been told of
	notified  chan struct{} // some node has committed changes
	missed    chan struct{} // the follower must read everything again
	erasures  chan struct{} // personal data has been deleted
	stop      context.CancelFunc
	workers   sync.WaitGroup
}

func openPostgres(ctx context.Context, s *Store, config Config) (engine, error) {
	parsed, err := parseURL(config.Location)
	if err != nil {
		return nil, err
	}
	e := &postgres{
		store: s, config: parsed, readOnly: config.ReadOnly,
		connections: connections{servers: map[*pgconn.PgConn]string{}},
		committed:   make(chan struct{}, 1), notified: make(chan struct{}, 1), missed: make(chan struct{}, 1),
		erasures: make(chan struct{}, 1), stop: func() {},
	}
	parsed.ValidateConnect = e.connections.accept
	if parsed.RuntimeParams["client_encoding"] == "" {
		parsed.AfterConnect = useUTF8
	}
	// A pooler hands notifications to any connection, where pgx would pile them up.
	parsed.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) { wake.Nudge(e.notified) }
	e.db, e.feed = e.connections.openPool(parsed), e.connections.openPool(parsed)
	e.db.SetMaxOpenConns(postgresConnections)
	e.db.SetMaxIdleConns(postgresConnections)

	err = e.prepareSchema(ctx)
	if err == nil && !e.readOnly {
		err = e.startFeed(ctx)
	}
	if err != nil {
		err = fmt.Errorf("cannot open the PostgreSQL database %q on %s: %w",
			parsed.Database, parsed.Host, withRemedy(err))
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
	if _, err := lock.ExecContext(ctx,
		fmt.Sprintf(`%s; SELECT pg_advisory_xact_lock(%d)`, bulkSettings, int64(migrationLock))); err != nil {
		return err
	}
	version, err := storedVersion(ctx, e.db, `SELECT to_regclass('schema_versions') IS NOT NULL`)
	switch {
	case err != nil:
		return err
	case e.readOnly:
		return requireUsed(version)
	case version == 0:
		// An extension's tables may be anywhere, and are no sign of another program.
		err := refuseForeign(ctx, e.db, `SELECT count(*) > 0 FROM pg_class
			WHERE relkind = 'r' AND relname <> 'schema_versions'
			AND relnamespace = to_regnamespace(quote_ident(current_schema()))
			AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')`)
		if err != nil {
			return err
		}
	}
	if err := e.checkEncoding(ctx, version == 0); err != nil {
		return err
	}
	if err := e.upgrade(ctx, version); err != nil {
		return err
	}
	return e.foldNamesAsASCII(ctx)
}

func (e *postgres) read(fn func(*Tx) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	return (&Tx{ctx: ctx, db: e.db, now: e.store.Now(), collation: e.collation}).run(fn)
}

func (e *postgres) write(fn func(*Tx) error) (changes []Change, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	// At a stricter level, waiting for a row's lock ends in an error.
	options := &sql.TxOptions{Isolation: sql.LevelReadCommitted, ReadOnly: e.readOnly}
	erased := false
	for range conflictAttempts {
		err = e.transact(ctx, options, writeSettings, func(tx *Tx) error {
			err := fn(tx)
			changes, erased = tx.changes, tx.erased
			return err
		})
		if !isConflict(err) {
			break
		}
	}
	if err == nil && len(changes) > 0 {
		wake.Nudge(e.committed)
	}
	if erased {
		wake.Nudge(e.erasures)
	}
	return changes, err
}

func (e *postgres) bulk(ctx context.Context, writable bool, fn func(*Tx) error) error {
	return e.transact(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: !writable || e.readOnly},
		bulkSettings, fn)
}

func (e *postgres) transact(ctx context.Context, options *sql.TxOptions, settings string, fn func(*Tx) error) error {
	transaction, err := e.db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer transaction.Rollback() //nolint:errcheck // does nothing after a commit
	if _, err := transaction.ExecContext(ctx, settings); err != nil {
		return err
	}
	tx := &Tx{ctx: ctx, db: transaction, now: e.store.Now(), locking: ` FOR NO KEY UPDATE`, collation: e.collation}
	if err := tx.run(fn); err != nil {
		return err
	}
	e.record(tx)
	if tx.err != nil {
		return tx.err
	}
	return transaction.Commit()
}

// isConflict recognizes a race that was lost, such as for a name. Run again,
// the transaction sees the winner's rows and decides properly.
func isConflict(err error) bool {
	code := sqlState(err)
	return code == uniqueViolation || code == deadlock
}

// sqlState is "" for an error that PostgreSQL did not send.
func sqlState(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func (e *postgres) close() error {
	e.stop()
	e.workers.Wait()
	return errors.Join(e.feed.Close(), e.db.Close())
}

// name gives the host that answered, since a URL may list several.
func (e *postgres) name() string {
	e.connections.mu.Lock()
	defer e.connections.mu.Unlock()
	return fmt.Sprintf("the PostgreSQL database %q on %s", e.config.Database, e.connections.latest)
}
