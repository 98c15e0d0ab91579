package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
)

//go:embed migrations/*.sql
var migrations embed.FS

// schemaVersion is the number of the last file in migrations.
const schemaVersion = 3

// storedVersion reads the schema version without writing anything. It is 0 for
// a new database. tracked is the engine's query for whether versions are kept.
func storedVersion(ctx context.Context, db *sql.DB, tracked string) (version int, err error) {
	var found bool
	if err := db.QueryRowContext(ctx, tracked).Scan(&found); err != nil || !found {
		return 0, err
	}
	err = db.QueryRowContext(ctx, `SELECT COALESCE(max(version_id), 0) FROM schema_versions`).Scan(&version)
	if err == nil && version > schemaVersion {
		err = fmt.Errorf("it has schema version %d, from a newer codebreaker; this one knows up to %d",
			version, schemaVersion)
	}
	return version, err
}

// refuseForeign refuses a database that has other tables but not our schema. hasTables is the
// engine's query for whether it has any.
func refuseForeign(ctx context.Context, db *sql.DB, hasTables string) error {
	var foreign bool
	err := db.QueryRowContext(ctx, hasTables).Scan(&foreign)
	if err == nil && foreign {
		return errors.New("it holds another program's tables")
	}
	return err
}

// requireUsed refuses a database that has no schema yet. It is for a reader, which may not migrate.
func requireUsed(version int) error {
	if version == 0 {
		return errors.New("no codebreaker server has used it")
	}
	return nil
}

// migrate brings a database from one schema version to the latest in one transaction,
// so that a failure or a kill leaves it as the older release can use it.
// setUp is statements to run first, each ended by a semicolon.
func migrate(ctx context.Context, db *sql.DB, from int, setUp string, log *slog.Logger) error {
	if from == schemaVersion {
		return nil
	}
	if from > 0 {
		log.Info("upgrading the database, which takes a while if it has many games", "from", from, "to", schemaVersion)
	}
	transaction, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer transaction.Rollback()                        //nolint:errcheck // does nothing after a commit
	files, _ := fs.Glob(migrations, "migrations/*.sql") // it fails only for a bad pattern
	err = (&Tx{ctx: ctx, db: transaction}).run(func(tx *Tx) error {
		tx.exec(setUp + `CREATE TABLE IF NOT EXISTS schema_versions
			(version_id BIGINT NOT NULL, is_applied BOOLEAN NOT NULL)`)
		for version := from + 1; version <= schemaVersion; version++ {
			statements, err := migrations.ReadFile(files[version-1])
			if err != nil {
				return err
			}
			if version == 3 {
				tx.adjustOldGames()
			}
			tx.exec(string(statements))
			if version == 3 {
				tx.adjustStandings()
				tx.rankOldDuels()
				tx.hashOldValues()
			}
			tx.exec(`INSERT INTO schema_versions (version_id, is_applied) VALUES ($1, TRUE)`, version)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return transaction.Commit()
}
