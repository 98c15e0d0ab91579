package store

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// Export writes everything lasting as JSON Lines, from one snapshot. The same
// content gives the same bytes on every engine. progress is told the number of
// records after each one.
func (s *Store) Export(ctx context.Context, to io.Writer, progress func(records int)) error {
	out := bufio.NewWriterSize(to, 64<<10)
	bytewise := ""
	if s.Shared() {
		bytewise = ` COLLATE "C"`
	}
	records := 0
	err := s.Snapshot(ctx, func(tx *Tx) error {
		fmt.Fprintf(out, `{"type":%q,"format":%d}`+"\n", headerType, exportFormat)
		for _, kind := range recordKinds {
			columns := strings.Fields(kind.columns)
			query := cmp.Or(kind.query, `SELECT `+strings.Join(columns, ", ")+` FROM `+kind.table)
			row, fields, _ := kind.blank()
			tx.scan(fields, func() {
				if g, isGame := row.(*Game); isGame { // the same bytes however far a back-fill has come
					g.SetAdjusted(g.Adjusted())
				}
				tx.err = writeRecord(out, kind.name, columns, fields)
				records++
				progress(records)
			}, query+` ORDER BY `+strings.ReplaceAll(kind.order, "#", bytewise))
		}
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `{"type":%q,"records":%d}`+"\n", trailerType, records)
	return out.Flush()
}

func writeRecord(out *bufio.Writer, kind string, columns []string, fields []any) error {
	line := append(out.AvailableBuffer(), `{"type":"`+kind+`"`...)
	for i, column := range columns {
		if isTransient(column) {
			continue
		}
		value, err := json.Marshal(fields[i])
		if err != nil {
			return err
		}
		line = append(append(line, `,"`+column+`":`...), value...)
	}
	_, err := out.Write(append(line, "}\n"...))
	return err
}
