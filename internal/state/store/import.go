package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Import loads an export into an empty store, all or nothing. A fault in the
// file is reported with its line. progress is told the number of records after
// each one.
func (s *Store) Import(ctx context.Context, from io.Reader, progress func(records int)) error {
	return s.engine.bulk(ctx, true, func(tx *Tx) error {
		if s.Shared() {
			// Every other table refers to these, so no node or second import can write in between.
			tx.exec(`LOCK TABLE players, bans IN EXCLUSIVE MODE`)
			// Plans are made while the tables are tiny, and kept as they grow.
			tx.exec(`SET LOCAL enable_seqscan = off`)
		}
		// A store is still empty after a private server has only started on it, and it stays private.
		wasPrivate := tx.IsPrivate()
		tx.exec(`DELETE FROM privacy`)
		for _, kind := range recordKinds {
			if tx.exists(`SELECT 1 FROM ` + kind.table + ` LIMIT 1`) {
				return fmt.Errorf("the store is not empty: it has %s already", strings.ReplaceAll(kind.table, "_", " "))
			}
		}
		im := &importer{tx: tx, lines: newLineReader(from), awaited: map[string]int{}}
		if im.readAll(progress); im.fault != nil {
			return fmt.Errorf("line %d: %w", im.line, im.fault)
		}
		if im.format < 3 { // earlier formats do not say whose erasure was under way
			tx.exec(`INSERT INTO jobs SELECT $1, id, '', created_at FROM players WHERE name LIKE $2
				AND (EXISTS (SELECT 1 FROM games WHERE player = players.id AND room = '')
					OR EXISTS (SELECT 1 FROM rooms WHERE host = players.id)
					OR COALESCE((SELECT max(entrants.name) FROM entrants WHERE player = players.id), 'no seat') <> '')
				ON CONFLICT DO NOTHING`, EraseJob, erasedMark+"%")
			tx.rankOldDuels()
			tx.splitOldPuzzleRecords()
		}
		if wasPrivate {
			tx.SetPrivate(true)
		}
		tx.adjustStandings()
		if im.format < firstHashedFormat {
			tx.hashOldValues()
		}
		tx.Announce(Change{Topic: AnythingChanged})
		return nil
	})
}

// importer keeps the first fault that it finds, so that checks read as a list.
type importer struct {
	tx     *Tx
	lines  *lineReader
	line   int
	format int
	fault  error

	lastPlayer int64          // known to exist; a player's records come together
	awaited    map[string]int // what a later line must bring, and the line that needs it
}

func (im *importer) require(ok bool, format string, args ...any) {
	if !ok && im.fault == nil {
		im.fault = fmt.Errorf(format, args...)
	}
}

func (im *importer) failed() bool { return im.fault != nil }

// next reads a record and takes its type out. It returns nil at the end of the
// file, or after a fault.
func (im *importer) next() (kind string, r record) {
	if im.failed() {
		return "", nil
	}
	r, im.fault = im.lines.next()
	im.line = max(im.lines.number, 1)
	if r != nil {
		im.fault = r.take("type", &kind)
	}
	if im.failed() {
		return "", nil
	}
	return kind, r
}

func (im *importer) readAll(progress func(records int)) {
	im.readHeader()
	for records := 0; !im.failed(); records++ {
		progress(records)
		name, r := im.next()
		at := slices.IndexFunc(recordKinds, func(kind recordKind) bool { return kind.name == name })
		switch {
		case r == nil:
			im.require(false, "the file is cut short: it stops here, without its %q record", trailerType)
		case name == trailerType:
			im.readTrailer(r, records)
			return
		case name == headerType:
			im.require(false, "a second export begins here")
		case at < 0:
			im.require(false, "unknown record type %.40q", name)
		default:
			im.load(recordKinds[at], r)
		}
	}
}

func (im *importer) readHeader() {
	name, header := im.next()
	switch {
	case im.fault != nil:
		im.fault = fmt.Errorf("this is not a codebreaker export: %w", im.fault)
	case header == nil:
		im.require(false, "the file is empty")
	case name != headerType:
		im.require(false, "this is not a codebreaker export, which begins with a %q record", headerType)
	default:
		im.fault = header.take("format", &im.format)
		im.require(im.format <= exportFormat, "format %d is from a newer codebreaker; this one reads up to %d",
			im.format, exportFormat)
		im.require(im.format >= 1, "there is no format %d", im.format)
		im.noFieldLeft(header)
	}
}

func (im *importer) readTrailer(trailer record, records int) {
	var promised int
	im.fault = trailer.take("records", &promised)
	im.noFieldLeft(trailer)
	im.require(promised == records, "the file should have %d records, but has %d", promised, records)
	_, more := im.next()
	im.require(more == nil, "the file goes on after its %q record", trailerType)
	if !im.failed() && len(im.awaited) > 0 {
		what := slices.MinFunc(slices.Sorted(maps.Keys(im.awaited)),
			func(a, b string) int { return im.awaited[a] - im.awaited[b] })
		im.line, im.fault = im.awaited[what], errors.New(what+" is not in the file")
	}
}

func (im *importer) noFieldLeft(r record) {
	if len(r) > 0 {
		im.require(false, "unknown field %.40q", slices.Min(slices.Collect(maps.Keys(r))))
	}
}

// load checks a record against those before it, and stores it.
func (im *importer) load(kind recordKind, r record) {
	row, check := kind.blank()
	columns, fields := storedFields(row)
	for i, column := range columns {
		counter, isNumber := fields[i].(*int64)
		switch {
		case im.fault != nil:
			return
		case isTransient(column) && isNumber:
			*counter = 1
		case kind.exports(column, im.format):
			im.fault = r.take(column, fields[i])
		}
	}
	if im.noFieldLeft(r); im.failed() {
		return
	}
	if room, isRoom := row.(*Room); isRoom && im.format < 3 {
		room.Choices, room.Paired = earlierRooms[room.Kind].Choices, earlierRooms[room.Kind].Paired
	}
	if check(im); im.failed() {
		return
	}

	const duplicate = "duplicate %s: an earlier one has the same %s"
	if g, isGame := row.(*Game); isGame {
		im.adjust(g)
		im.require(im.tx.insertGame(*g, orSkip), duplicate, kind.name, kind.unique)
		im.tx.addMoves(*g)
	} else {
		im.require(im.tx.insert(kind.table, row, orSkip), duplicate, kind.name, kind.unique)
	}
}
