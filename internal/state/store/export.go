package store

import (
	"bufio"
	"cmp"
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
			row, _ := kind.blank()
			columns, fields := kind.exported(row, format, func(string) bool { return false })
			tx.scan(fields, func() {
				if g, isGame := row.(*Game); isGame && format > 1 {
					g.completeAdjusted(format)
				}
				if line := tx.appendRecord(out.AvailableBuffer(), kind.name, columns, fields); tx.err == nil {
					_, tx.err = out.Write(line)
				}
				records++
				progress(records)
			}, kind.selectColumns(columns)+kind.orderBy(format, bytewise))
		}
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `{"type":%q,"records":%d}`+"\n", trailerType, records)
	return out.Flush()
}

// exported picks the columns of a row that an export of the format has, but for hidden ones, and their fields.
func (k recordKind) exported(row any, format int, hidden func(column string) bool) (columns []string, fields []any) {
	allColumns, allFields := storedFields(row)
	for i, column := range allColumns {
		if k.exports(column, format) && !hidden(column) {
			columns, fields = append(columns, column), append(fields, allFields[i])
		}
	}
	return columns, fields
}

func (k recordKind) selectColumns(columns []string) string {
	list := strings.Join(columns, ", ")
	if k.table == "games" {
		list = strings.Replace(list, "guesses", selectGuesses, 1)
	}
	return `SELECT ` + list + ` FROM ` + k.table
}

// orderBy leaves out the columns that came after the format. Text is sorted under the collation clause.
func (k recordKind) orderBy(format int, collation string) string {
	order := slices.DeleteFunc(strings.Split(k.order, ", "), func(column string) bool {
		return !k.exports(strings.TrimSuffix(column, "#"), format)
	})
	return ` ORDER BY ` + strings.ReplaceAll(strings.Join(order, ", "), "#", collation)
}

// completeAdjusted works the value out where a database may lack it: for a game
// without guesses, and in version 2 for any game that version 1 stored.
func (g *Game) completeAdjusted(format int) {
	switch {
	case len(g.Guesses) == 0:
		g.StoredAdjusted = g.Adjusted()
	case format == 2:
		g.StoredAdjusted = skill.Adjusted(g.Rules, g.Rows())
	}
}

// appendRecord writes a line of an export. An error fails the transaction.
func (tx *Tx) appendRecord(line []byte, kind string, columns []string, fields []any) []byte {
	line = append(line, `{"type":"`+kind+`"`...)
	for i, column := range columns {
		value, err := json.Marshal(fields[i])
		tx.err = cmp.Or(tx.err, err)
		line = append(append(line, `,"`+column+`":`...), value...)
	}
	return append(line, "}\n"...)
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
