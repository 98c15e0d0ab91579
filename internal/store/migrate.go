package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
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
		err = fmt.Errorf("it has schema version %d, from a newer codebreaker; this one knows up to %d", version, schemaVersion)
	}
	return version, err
}

// refuseForeign is for a database without our schema. hasTables is the engine's
// query for whether it has any other.
func refuseForeign(ctx context.Context, db *sql.DB, hasTables string) error {
	var foreign bool
	err := db.QueryRowContext(ctx, hasTables).Scan(&foreign)
	if err == nil && foreign {
		return errors.New("it holds another program's tables")
	}
	return err
}

// requireUsed is for a reader, which may not migrate.
func requireUsed(version int) error {
	if version == 0 {
		return errors.New("no codebreaker server has used it")
	}
	return nil
}

func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files,
		goose.WithTableName("schema_versions"), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
