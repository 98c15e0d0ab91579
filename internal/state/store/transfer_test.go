package store

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

const emptyExport = `{"type":"codebreaker-export","format":3}` + "\n" + `{"type":"end","records":0}` + "\n"

func TestExportIsTheSameOnEveryEngine(t *testing.T) {
	export := sample(t)
	for _, engine := range []string{"sqlite", "postgres", "memory"} {
		s := open(t, newConfig(t, engine))
		if s.Shared() {
			// A language's order puts apple before Zebra. Not every build has one.
			_ = s.Write(func(tx *Tx) error {
				tx.exec(`ALTER TABLE player_keys ALTER fingerprint TYPE TEXT COLLATE "en-x-icu"`)
				return nil
			})
		}
		must(t, load(t, s, export))
		if export = dump(t, s); export != sample(t) {
			t.Fatalf("%s exports\n%s", engine, export)
		}
	}
}

func TestExportCoversEveryLastingColumn(t *testing.T) {
	exported := map[string][]string{"moves": {"game", "turn", "guess"}, "games": {"turns"}} // within a game's guesses
	// Rebuilt from the games' own.
	exported["standings"] = []string{"adjusted"}
	// Stamps only spare running servers a reading, and an import starts without any.
	exported["rooms"], exported["entrants"] = []string{"reread_version"}, []string{"room_version"}
	for _, kind := range recordKinds {
		row, _ := kind.blank()
		columns, _ := storedFields(row)
		exported[kind.table] = append(exported[kind.table], columns...)
		if !strings.Contains(sample(t), `{"type":"`+kind.name+`"`) {
			t.Errorf("the sample has no %s", kind.name)
		}
	}
	type column struct{ Table, Name string }
	for _, c := range read(t, open(t, Config{Location: "memory"}), func(tx *Tx) []column {
		return all[column](tx,
			`SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
			AND t.name NOT IN ('changes', 'nodes', 'connections', 'waiters', 'write_checks',
			'schema_versions', 'sqlite_sequence')`)
	}) {
		if !slices.Contains(exported[c.Table], c.Name) {
			t.Errorf("%s.%s is not exported", c.Table, c.Name)
		}
	}
}

func TestExportIsOneSnapshot(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		server := open(t, config)
		must(t, load(t, server, sample(t)))
		config.ReadOnly = true
		var out strings.Builder
		must(t, open(t, config).Export(t.Context(), &out, func(records int) {
			if records == 1 {
				write(t, server, func(tx *Tx) { tx.DeletePlayer(7) })
			}
		}))
		if out.String() != sample(t) || dump(t, server) == sample(t) {
			t.Errorf("a write during the export gave\n%s", &out)
		}
	})
}

func TestExportReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	reader.CloseWithError(errRefused)
	if err := open(t, Config{Location: "memory"}).Export(t.Context(), writer, func(int) {}); !errors.Is(err,
		errRefused) {
		t.Errorf("got %v", err)
	}
}

func TestImportNeedsAnEmptyStore(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		write(t, s, func(tx *Tx) { tx.AddBan(Ban{Kind: BannedKey, Subject: "SHA256:other", Label: "eve"}) })
		wantError(t, load(t, s, sample(t)), "not empty: it has bans")
		wantPlayers(t, s)
	})
}

func TestInterruptedImportLeavesNothing(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		err := s.Import(ctx, strings.NewReader(sample(t)), func(records int) {
			if records == 10 {
				cancel()
			}
		})
		if err == nil {
			t.Error("the import went on after its context ended")
		}
		broken := io.MultiReader(strings.NewReader(sample(t)[:1000]), iotest.ErrReader(errRefused))
		if err := s.Import(t.Context(), broken, func(int) {}); !errors.Is(err, errRefused) {
			t.Errorf("a failed read gave %v", err)
		}
		must(t, load(t, s, sample(t)))
	})
}

func TestImportReadsWhatWindowsSavedAgain(t *testing.T) {
	plain := sample(t)
	crlf := strings.ReplaceAll(plain, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(crlf)
		must(t, err)
		return text
	}
	for name, text := range map[string]string{
		"CR":            strings.ReplaceAll(plain, "\n", "\r"),
		"BOM and CRLF":  "\ufeff" + crlf,
		"UTF-16LE":      utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":      utf16(unicode.BigEndian, unicode.UseBOM),
		"blank lines":   "\n \n" + strings.ReplaceAll(plain, "\n", " \r\r\n\n\t") + "\x1a",
		"no last break": strings.TrimSpace(plain),
		"spaced JSON":   strings.NewReplacer(`":`, `" : `, `,"`, `, "`, "ë", `\u00eb`).Replace(plain),
		"another zone":  strings.ReplaceAll(plain, "12:00:00Z", "13:00:00+01:00"),
	} {
		s := open(t, Config{Location: "memory"})
		if err := load(t, s, text); err != nil || dump(t, s) != plain {
			t.Errorf("%s: other content, or the error %v", name, err)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	s, whole := open(t, Config{Location: "memory"}), strings.TrimSpace(sample(t))
	for length := 1; length < len(whole); length++ {
		if whole[length] == '\n' || length%97 == 0 || length > len(whole)-3 {
			wantError(t, load(t, s, whole[:length]), "cut short")
		}
	}
}

// FuzzImport checks that what loads is exported in a form that loads the same.
// It changes one stretch of the sample, since random bytes get no further than
// the header.
func FuzzImport(f *testing.F) {
	whole := sample(f)
	f.Add(uint16(0), uint16(len(whole)), emptyExport)
	for _, fault := range faults {
		if at := strings.Index(whole, fault.old); len(fault.new) < 100 {
			f.Add(uint16(at), uint16(len(fault.old)), fault.new)
		}
	}
	s := open(f, Config{Location: "memory"})
	roundTrip := func(t *testing.T, text string) (string, error) {
		err := load(t, s, text)
		if err != nil {
			return "", err
		}
		export := dump(t, s)
		write(t, s, func(tx *Tx) {
			for _, kind := range recordKinds {
				tx.exec(`DELETE FROM ` + kind.table)
			}
		})
		return export, nil
	}
	f.Fuzz(func(t *testing.T, at, cut uint16, insert string) {
		from := min(int(at), len(whole))
		first, err := roundTrip(t, whole[:from]+insert+whole[min(from+int(cut), len(whole)):])
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") || strings.ContainsFunc(err.Error(), unprintable) {
				t.Fatalf("the error has no line, or is unfit for a terminal: %+q", err)
			}
			return
		}
		if second, err := roundTrip(t, first); second != first {
			t.Fatalf("%v after importing\n%s", err, first)
		}
	})
}
