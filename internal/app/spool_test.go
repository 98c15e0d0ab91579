package app_test

import (
	"database/sql"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

// largeExport is far more than any buffer on the way holds.
func largeExport() string {
	var export strings.Builder
	export.WriteString(`{"type":"codebreaker-export","format":3}` + "\n")
	const names = 5000
	for i := range names {
		fmt.Fprintf(&export, `{"type":"retired_name","name":"%064d"}`+"\n", i)
	}
	fmt.Fprintf(&export, `{"type":"hash_key","secret":"%064d"}`+"\n", 0)
	fmt.Fprintf(&export, `{"type":"end","records":%d}`+"\n", names+1)
	return export.String()
}

// whileAnExportStalls calls look once the reader has taken one byte, and then reads on.
func whileAnExportStalls(t *testing.T, env, flags []string, look func()) (stderr string) {
	t.Helper()
	export := largeExport()
	if result := apptest.Main(export, append([]string{"import", "-"}, flags...)...); result.Status != 0 {
		t.Fatalf("import: %+v", result)
	}
	reader, writer := io.Pipe()
	defer reader.Close()
	var messages strings.Builder
	status := make(chan int, 1)
	go func() {
		defer writer.Close()
		status <- app.Run(t.Context(),
			app.Process{Args: append([]string{"export"}, flags...), Env: env, Stdout: writer, Stderr: &messages})
	}()
	first := make([]byte, 1)
	_, err := io.ReadFull(reader, first)
	check(t, err)
	look()
	rest, err := io.ReadAll(reader)
	check(t, err)
	if got := <-status; got != 0 || string(first)+string(rest) != export {
		t.Errorf("the export ended with %d after %d of %d bytes: %s", got, 1+len(rest), len(export), &messages)
	}
	return messages.String()
}

func TestAStalledExportLetsSQLiteEmptyItsLog(t *testing.T) {
	dir := t.TempDir()
	stderr := whileAnExportStalls(t, nil, []string{"--data-dir", dir}, func() {
		db, err := sql.Open("sqlite", filepath.Join(dir, "codebreaker.db"))
		check(t, err)
		defer db.Close()
		_, err = db.Exec(`DELETE FROM retired_names`)
		check(t, err)
		var blocked, pages, moved int
		check(t, db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &moved))
		if blocked != 0 || pages != 0 {
			t.Errorf("the export keeps %d pages in the log", pages)
		}
	})
	if left, _ := filepath.Glob(filepath.Join(dir, ".*")); !strings.HasPrefix(stderr, "Exported") || len(left) > 0 {
		t.Errorf("the export said %q, and left %q", stderr, left)
	}
}

func TestAStalledExportLetsPostgreSQLVacuum(t *testing.T) {
	url, dir := pgtest.New(t).Database(t), t.TempDir()
	whileAnExportStalls(t, []string{"TMPDIR=" + dir}, []string{"--store", url}, func() {
		db, err := sql.Open("pgx", url)
		check(t, err)
		defer db.Close()
		var snapshots int
		check(t, db.QueryRow(`SELECT count(*) FROM pg_stat_activity
			WHERE backend_type = 'client backend' AND pid <> pg_backend_pid() AND xact_start IS NOT NULL`).Scan(&snapshots))
		if snapshots > 0 {
			t.Error("the export keeps its transaction open")
		}
	})
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the export left %v", left)
	}
}

func TestAnExportThatCannotSpoolSaysSoAndGoesOn(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	stderr := whileAnExportStalls(t, []string{"TMPDIR=" + absent}, []string{"--store", pgtest.New(t).Database(t)},
		func() {})
	wantContains(t, stderr, "cannot keep it in a temporary file", absent)
}
