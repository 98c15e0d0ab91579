package store

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/testing/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.StopShared()
	m.Run()
}

var (
	lastingEngines = []string{"sqlite", "postgres"}
	allEngines     = append([]string{"memory"}, lastingEngines...)
)

// newConfig describes a store that does not exist yet.
func newConfig(t testing.TB, engine string) Config {
	t.Helper()
	if engine == "postgres" {
		return Config{Location: pgtest.Database(t)}
	}
	return Config{Location: engine, File: filepath.Join(t.TempDir(), "a #1 50%?.db")}
}

func onEach(t *testing.T, engines []string, test func(*testing.T, Config)) {
	for _, engine := range engines {
		t.Run(engine, func(t *testing.T) { test(t, newConfig(t, engine)) })
	}
}

func open(t testing.TB, config Config) *Store {
	t.Helper()
	s, err := Open(t.Context(), config)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

// write runs a transaction that must commit.
func write(t testing.TB, s *Store, fn func(*Tx)) {
	t.Helper()
	must(t, s.Write(func(tx *Tx) error { fn(tx); return nil }))
}

func read[T any](t testing.TB, s *Store, fn func(*Tx) T) (result T) {
	t.Helper()
	must(t, s.Read(func(tx *Tx) error { result = fn(tx); return nil }))
	return result
}

func addPlayer(tx *Tx, name string) int64 {
	player := Player{Name: name}
	tx.AddPlayer(&player)
	return player.ID
}

func wantPlayers(t *testing.T, s *Store, want ...string) {
	t.Helper()
	got := read(t, s, func(tx *Tx) []string { return all[string](tx, `SELECT name FROM players`) })
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the players are %q, want %q", got, want)
	}
}

// direct connects to a store's database as another program would.
func direct(t testing.TB, config Config) *sql.DB {
	t.Helper()
	name, source := "pgx", config.Location
	if config.Location == "sqlite" {
		name, source = "sqlite", fileURI(config.File)
	}
	db, err := sql.Open(name, source)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func execDirect(t testing.TB, config Config, query string) {
	t.Helper()
	db := direct(t, config)
	_, err := db.Exec(query)
	must(t, err)
	must(t, db.Close())
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// sample is a small export with every kind of record.
func sample(t testing.TB) string { return readFile(t, "testdata/sample.jsonl") }

func load(t testing.TB, s *Store, export string) error {
	return s.Import(t.Context(), strings.NewReader(export), func(int) {})
}

func dump(t testing.TB, s *Store) string {
	t.Helper()
	var out strings.Builder
	must(t, s.Export(t.Context(), &out, func(int) {}))
	return out.String()
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
