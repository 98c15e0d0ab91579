package store

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/poll"
)

const page = 4096

func TestSchemaVersionIsTheLastMigration(t *testing.T) {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	must(t, err)
	if len(files) != schemaVersion {
		t.Errorf("schemaVersion is %d, but the migrations are %q", schemaVersion, files)
	}
	for i, file := range files {
		if want := fmt.Sprintf("migrations/%04d_", i+1); !strings.HasPrefix(file, want) {
			t.Errorf("%s should start with %s", file, want)
		}
	}
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	config := newConfig(t, "postgres")
	together(6, func(int) {
		if s, err := Open(t.Context(), config); err != nil {
			t.Error(err)
		} else {
			s.Close()
		}
	})
	var applied int
	must(t, direct(t, config).QueryRow(`SELECT count(*) FROM schema_versions WHERE version_id > 0`).Scan(&applied))
	if applied != schemaVersion {
		t.Errorf("%d migrations were applied, want %d", applied, schemaVersion)
	}
}

func TestDataSurvivesReopening(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		filled(t, config)
		if dump(t, open(t, config)) != sample(t) {
			t.Error("the store came back with other content")
		}
	})
}

// filled stores the sample and closes the store.
func filled(t *testing.T, config Config) {
	t.Helper()
	s := open(t, config)
	must(t, load(t, s, sample(t)))
	must(t, s.Close())
}

func wantRefusal(t *testing.T, config Config, want string) {
	t.Helper()
	s, err := Open(t.Context(), config)
	if wantError(t, err, want); err == nil {
		s.Close()
	}
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	must(t, os.WriteFile(path, change([]byte(readFile(t, path))), 0o600))
}

// damageTable overwrites the first page of a table.
func damageTable(t *testing.T, config Config, table string) {
	t.Helper()
	var root int
	db := direct(t, config)
	must(t, db.QueryRow(`SELECT rootpage FROM sqlite_schema WHERE name = $1`, table).Scan(&root))
	must(t, db.Close())
	rewrite(t, config.File, func(data []byte) []byte {
		copy(data[(root-1)*page:], bytes.Repeat([]byte{0xa5}, page))
		return data
	})
}

func TestBadFileIsRefusedUntouched(t *testing.T) {
	becomes := func(change func([]byte) []byte) func(*testing.T, Config) {
		return func(t *testing.T, config Config) { rewrite(t, config.File, change) }
	}
	for name, c := range map[string]struct {
		spoil func(*testing.T, Config)
		want  string
	}{
		"one byte":      {becomes(func([]byte) []byte { return []byte("\n") }), "restore it"},
		"text":          {becomes(func([]byte) []byte { return []byte(sample(t)) }), "restore it"},
		"garbage":       {becomes(func(data []byte) []byte { slices.Reverse(data); return data }), "restore it"},
		"zeros":         {becomes(func(data []byte) []byte { clear(data); return data }), "restore it"},
		"pages cut off": {becomes(func(data []byte) []byte { return data[:10*page] }), "restore it"},
		"bytes cut off": {becomes(func(data []byte) []byte { return data[:len(data)-10] }), "restore it"},
		"damaged moves": {func(t *testing.T, config Config) { damageTable(t, config, "moves") }, "restore it"},
		"damaged index": {func(t *testing.T, config Config) { damageTable(t, config, "games_by_player") },
			"restore it"},
		"log of no file": {func(t *testing.T, config Config) { orphanLog(t, config) }, "-wal file"},
		"foreign": {func(t *testing.T, config Config) {
			must(t, os.Remove(config.File))
			execDirect(t, config, `CREATE TABLE recipes (name TEXT)`)
		}, "another program"},
		"newer": {func(t *testing.T, config Config) { execDirect(t, config, laterMigration) }, "newer codebreaker"},
	} {
		t.Run(name, func(t *testing.T) {
			config := newConfig(t, "sqlite")
			filled(t, config)
			c.spoil(t, config)
			before, logged := readFile(t, config.File), sizeOf(config.File+"-wal")
			wantRefusal(t, config, c.want)
			wantRefusal(t, config, config.File)
			if readFile(t, config.File) != before || sizeOf(config.File+"-wal") != logged {
				t.Error("the database was changed")
			}
		})
	}
}

const laterMigration = `INSERT INTO schema_versions (version_id, is_applied) VALUES (9999, TRUE)`

func orphanLog(t *testing.T, config Config) {
	must(t, os.Rename(config.File, config.File+"-wal"))
	must(t, os.WriteFile(config.File, nil, 0o600))
}

func TestNewerSchemaInACrashedServersLogIsLeftThere(t *testing.T) {
	live, crashed := newConfig(t, "sqlite"), newConfig(t, "sqlite")
	filled(t, live)
	write(t, open(t, live), func(tx *Tx) { tx.exec(laterMigration) })
	for _, suffix := range []string{"", "-wal"} {
		must(t, os.WriteFile(crashed.File+suffix, []byte(readFile(t, live.File+suffix)), 0o600))
	}
	wantRefusal(t, crashed, "newer codebreaker")
	for _, suffix := range []string{"", "-wal"} {
		if readFile(t, crashed.File+suffix) != readFile(t, live.File+suffix) {
			t.Errorf("the file with the suffix %q was changed", suffix)
		}
	}
}

func TestDamageInALargeFile(t *testing.T) {
	config := newConfig(t, "sqlite")
	filled(t, config)
	execDirect(t, config, fmt.Sprintf(`CREATE TABLE ballast AS SELECT zeroblob(%d)`, checkedAtStart))
	must(t, open(t, config).Close())
	backup := readFile(t, config.File)
	sealed, err := os.Stat(config.File)
	must(t, err)
	damageTable(t, config, "moves")

	// Another program has written to the file.
	must(t, os.Chtimes(config.File, time.Time{}, sealed.ModTime().Add(time.Minute)))
	wantRefusal(t, config, "restore it")

	// The disk has changed it, leaving no trace.
	must(t, os.Chtimes(config.File, time.Time{}, sealed.ModTime()))
	s := open(t, config)
	poll.Until(t, "the check", func() bool { return s.Ping() != nil })
	if err := s.Write(func(*Tx) error { return nil }); !isDamage(err) {
		t.Errorf("a write to a damaged database gave %v", err)
	}
	must(t, s.Close())
	wantRefusal(t, config, "restore it")

	must(t, os.WriteFile(config.File, []byte(backup), 0o600))
	wantPlayers(t, open(t, config), "alice", "guest-bob", "player00000070")
}

func TestForeignOrNewerPostgresIsRefusedUntouched(t *testing.T) {
	config := newConfig(t, "postgres")
	execDirect(t, config, `CREATE TABLE recipes (name TEXT); CREATE SCHEMA "Own"`)
	wantRefusal(t, config, "another program")
	var tables int
	must(t, direct(t, config).QueryRow(`SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`).Scan(&tables))
	if tables != 1 {
		t.Errorf("the foreign database now has %d tables", tables)
	}

	config.Location += "&search_path=%22Own%22"
	filled(t, config)
	execDirect(t, config, laterMigration)
	wantRefusal(t, config, "newer codebreaker")
	execDirect(t, config, `DELETE FROM schema_versions WHERE version_id = 9999`)
	if dump(t, open(t, config)) != sample(t) {
		t.Error("the newer database was changed")
	}
}

func TestSecondServerOnOneFileIsRefused(t *testing.T) {
	config := newConfig(t, "sqlite")
	first := open(t, config)
	wantRefusal(t, config, "another codebreaker")
	wantRefusal(t, config, "another codebreaker") // the refused one did not free the lock
	write(t, first, func(tx *Tx) { addPlayer(tx, "alice") })
	must(t, first.Close())
	wantPlayers(t, open(t, config), "alice")
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	config := newConfig(t, "sqlite")
	write(t, open(t, config), func(tx *Tx) { addPlayer(tx, "alice") })
	for _, suffix := range []string{"", "-wal", "-shm"} {
		info, err := os.Stat(config.File + suffix)
		must(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
	}
}

func TestReaderNeitherCreatesNorWrites(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		reader := config
		reader.ReadOnly = true
		if config.File == "" {
			wantRefusal(t, reader, "no codebreaker server has used it")
			wantRefusal(t, reader, "no codebreaker server has used it")
		} else {
			wantRefusal(t, reader, "does not exist")
			if entries, _ := os.ReadDir(filepath.Dir(config.File)); len(entries) > 0 {
				t.Errorf("the reader made %v", entries)
			}
		}
		server := open(t, config)
		write(t, server, func(tx *Tx) { addPlayer(tx, "alice") })
		s := open(t, reader)
		wantError(t, s.Write(func(tx *Tx) error { addPlayer(tx, "bob"); return nil }), "read")
		wantPlayers(t, s, "alice")
	})
}

func TestErrorsHoldNoPassword(t *testing.T) {
	const password = "hunter2"
	config := newConfig(t, "postgres")
	address, _, _ := strings.Cut(strings.TrimPrefix(config.Location, "postgres://postgres@"), "/")
	for _, location := range []string{
		"postgres://nobody:hunter2@ADDRESS/postgres",
		"postgres://postgres:hunter2@ADDRESS/missing",
		"postgres://postgres@ADDRESS/missing?password=hunter2",
		"postgres://postgres:hunter2@ADDRESS/postgres?sslmode=require",
		"postgres://postgres:hunter2@ADDRESS/postgres?sslmode=nonsense",
		"postgres://postgres:hunter2@ADDRESS/postgres?pasword=hunter2",
		"postgres://postgres:hunter2%zz@ADDRESS/postgres",
		"postgres://postgres:hunter2@ADDRESSx/postgres",
		"postgres://ADDRESS/hunter2@ADDRESS/postgres", // an unescaped / ends the host early
		"postgress://postgres:hunter2@ADDRESS/postgres",
		"password=hunter2",
	} {
		_, err := Open(t.Context(), Config{Location: strings.ReplaceAll(location, "ADDRESS", address)})
		if err == nil || strings.Contains(err.Error(), password) {
			t.Errorf("%s gave the error %v", location, err)
		}
	}
}
