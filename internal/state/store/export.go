package store

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"codebreaker/internal/rules/skill"
)

// Export writes everything lasting as JSON Lines, from one snapshot. The same
// content gives the same bytes on every engine. A database of an earlier version
// gives the export of that version, which Import brings up to date. progress is
// told the number of records after each one.
func (s *Store) Export(ctx context.Context, to io.Writer, progress func(records int)) error {
	out := bufio.NewWriterSize(to, 64<<10)
	bytewise, hasTable := "", `SELECT 1 FROM sqlite_schema WHERE name = $1`
	if s.Shared() {
		bytewise, hasTable = ` COLLATE "C"`, `SELECT 1 WHERE to_regclass($1) IS NOT NULL`
	}
	records := 0
	err := s.Snapshot(ctx, func(tx *Tx) error {
		format := scalar[int](tx, `SELECT max(version_id) FROM schema_versions`)
		fmt.Fprintf(out, `{"type":%q,"format":%d}`+"\n", headerType, format)
		for _, kind := range recordKinds {
			if format < exportFormat && !tx.exists(hasTable, kind.table) {
				continue
			}
			row, fields, _ := kind.blank()
			columns, fields := kind.exported(format, fields)
			selected := slices.Clone(columns)
			g, isGame := row.(*Game)
			if isGame {
				selected[slices.Index(columns, "guesses")] = selectGuesses
			}
			tx.scan(fields, func() {
				if isGame && format > 1 {
					g.completeAdjusted(format)
				}
				tx.err = writeRecord(out, kind.name, columns, fields)
				records++
				progress(records)
			}, `SELECT `+strings.Join(selected, ", ")+` FROM `+kind.table+
				` ORDER BY `+strings.ReplaceAll(kind.orderIn(format), "#", bytewise))
		}
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `{"type":%q,"records":%d}`+"\n", trailerType, records)
	return out.Flush()
}

const selectGuesses = `COALESCE((SELECT string_agg(guess, ' ' ORDER BY turn) FROM moves WHERE game = games.id), '')`

// exported picks the columns that an export of the format has, and their fields.
func (k recordKind) exported(format int, allFields []any) (columns []string, fields []any) {
	for i, column := range strings.Fields(k.columns) {
		if !isTransient(column) && !k.lacks(format, column) {
			columns, fields = append(columns, column), append(fields, allFields[i])
		}
	}
	return columns, fields
}

// orderIn leaves out of the order the columns that came after the format.
func (k recordKind) orderIn(format int) string {
	return strings.Join(slices.DeleteFunc(strings.Split(k.order, ", "), func(column string) bool {
		return k.lacks(format, strings.TrimSuffix(column, "#"))
	}), ", ")
}

// completeAdjusted works the value out where a database may lack it: for a game
// without guesses, and in version 2 for any game that version 1 stored.
func (g *Game) completeAdjusted(format int) {
	switch {
	case len(g.Guesses) == 0:
		g.adjusted = g.Adjusted()
	case format == 2:
		g.adjusted = skill.Adjusted(g.Rules, g.Rows())
	}
}

func writeRecord(out *bufio.Writer, kind string, columns []string, fields []any) error {
	line, err := appendRecord(out.AvailableBuffer(), kind, columns, fields)
	if err == nil {
		_, err = out.Write(line)
	}
	return err
}

func appendRecord(line []byte, kind string, columns []string, fields []any) ([]byte, error) {
	line = append(line, `{"type":"`+kind+`"`...)
	for i, column := range columns {
		value, err := json.Marshal(fields[i])
		if err != nil {
			return nil, err
		}
		line = append(append(line, `,"`+column+`":`...), value...)
	}
	return append(line, "}\n"...), nil
}

// LastPlayed is the time of the latest move or result, or zero without a game.
// It reads every game.
func (s *Store) LastPlayed(ctx context.Context) (last time.Time, err error) {
	err = s.Snapshot(ctx, func(tx *Tx) error {
		last = scalar[time.Time](tx, `SELECT COALESCE(max(played_at), 0) FROM games`)
		return nil
	})
	return last, err
}

// Name says which database this is, without any password.
func (s *Store) Name() string { return s.engine.name() }

func (e *sqlite) name() string { return e.path }

// name gives the host that answered, since a URL may list several.
func (e *postgres) name() string {
	e.connections.mu.Lock()
	defer e.connections.mu.Unlock()
	return fmt.Sprintf("the PostgreSQL database %q on %s", e.config.Database, e.connections.latest)
}
