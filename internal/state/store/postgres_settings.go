package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
)

// A server, a database and a role can each change PostgreSQL's defaults. What we
// rely on is set for each transaction, since a pooler does not keep a session.
const (
	// durable makes a commit wait for the disk. It keeps a stricter setting, which also waits for a standby.
	durable = `SELECT set_config('synchronous_commit', 'local', true)
	WHERE current_setting('synchronous_commit') = 'off'`
	// A node that freezes in mid-transaction must not keep its rows locked, nor
	// take them again with each transaction that it had waiting.
	writeSettings = `SET LOCAL idle_in_transaction_session_timeout = '10s'; SET LOCAL lock_timeout = '5s';
		SET LOCAL statement_timeout = 0; ` + durable
	bulkSettings = `SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = 0;
		SET LOCAL statement_timeout = 0; ` + durable
)

// useUTF8 sets the one thing that is for the session, and that poolers do keep.
// In another encoding our bytes are stored as they are, and must be read so.
func useUTF8(ctx context.Context, conn *pgconn.PgConn) error {
	if conn.ParameterStatus("server_encoding") != "UTF8" || conn.ParameterStatus("client_encoding") == "UTF8" {
		return nil
	}
	return conn.Exec(ctx, `SET client_encoding = 'UTF8'`).Close()
}

// checkEncoding refuses a new database whose encoding would garble our text. A database that is
// already in use is accepted, since it gives the same bytes back.
func (e *postgres) checkEncoding(ctx context.Context, isNew bool) error {
	var encoding string
	err := e.db.QueryRowContext(ctx, `SHOW server_encoding`).Scan(&encoding)
	switch {
	case err != nil || encoding == "UTF8" || encoding == "SQL_ASCII": // SQL_ASCII stores bytes as they are
		return err
	case isNew:
		return fmt.Errorf("its encoding is %s; make one with createdb --encoding UTF8 --locale C --template template0",
			encoding)
	}
	e.store.log.Warn("the database's encoding is not UTF8, so other programs see garbled names; "+
		"export it, and import into one that is", "encoding", encoding)
	return nil
}

// foldNamesAsASCII is for Turkish and Azerbaijani databases, where lower('I') is
// not 'i' and so the schema's index tells Ivan from ivan.
func (e *postgres) foldNamesAsASCII(ctx context.Context) error {
	var usual bool
	if err := e.db.QueryRowContext(ctx, `SELECT lower('I') = 'i'`).Scan(&usual); err != nil || usual {
		return err
	}
	e.collation = ` COLLATE "C"`
	const onNames = ` ON players (lower(name COLLATE "C"))`
	_, err := e.db.ExecContext(ctx, `CREATE UNIQUE INDEX IF NOT EXISTS players_by_ascii_name`+onNames)
	if twins, ok := errors.AsType[*pgconn.PgError](err); ok && twins.Code == uniqueViolation {
		e.store.log.Warn("two players' names differ only in case; rename one with admin rename", "detail", twins.Detail)
		_, err = e.db.ExecContext(ctx, `CREATE INDEX IF NOT EXISTS players_by_ascii_name_with_twins`+onNames)
	}
	return err
}

// withRemedy names the setting behind an error at start-up.
func withRemedy(err error) error {
	const duplicateStatement, unknownStatement = "42P05", "26000"
	switch code := sqlState(err); {
	case errors.Is(err, pgconn.ErrReadOnlyConnection):
		return fmt.Errorf("no host takes writes (a standby does not, nor one "+
			"with default_transaction_read_only on): %w", err)
	case code == duplicateStatement || code == unknownStatement:
		return fmt.Errorf("%w; behind a transaction pooler, add default_query_exec_mode=exec to the URL", err)
	}
	return err
}
