//go:build unix

package durability

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

// shell runs a script in dir, with the real program as $0.
func shell(t *testing.T, dir, script string, args ...string) apptest.Result {
	t.Helper()
	command := exec.Command(apptest.Need(t, "sh"), append([]string{"-c", script, apptest.Binary(t)}, args...)...)
	command.Dir = dir
	return apptest.Finish(t, command, "")
}

// copyOfFixture returns a data directory with a fixture's database.
func copyOfFixture(t *testing.T, version string) string {
	dir := apptest.DataDir(t)
	database := readFile(t, filepath.Join("testdata", version, databaseFile))
	must(t, os.WriteFile(filepath.Join(dir, databaseFile), []byte(database), 0o600))
	return dir
}

func TestAnOlderDatabaseGivesItsOwnExportAndStaysAsItIs(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"version1", "version2"} {
		dir := copyOfFixture(t, version)
		if got := export(t, "--data-dir", dir); got != readFile(t, filepath.Join("testdata", version, exportFile)) {
			t.Errorf("%s exports\n%s", version, got)
		}
		if readFile(t, filepath.Join(dir, databaseFile)) != readFile(t, filepath.Join("testdata", version, databaseFile)) {
			t.Errorf("the export changed the database of %s", version)
		}
	}
}

func TestAnOlderPostgreSQLDatabaseIsExported(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	pgtest.Exec(t, url, readFile(t, "../../state/store/migrations/0001_first.sql"),
		`CREATE TABLE schema_versions (version_id BIGINT); INSERT INTO schema_versions VALUES (1)`,
		`INSERT INTO players VALUES (7, 'alice', FALSE, '', '{}', 1)`,
		`INSERT INTO games VALUES ('s00000000001', 7, 'solo', 'mastermind/4/6/repeats/10', '1122', FALSE, FALSE,
			'', '', 0, 0, 1, 1, 'won', FALSE, 1, 1); INSERT INTO moves VALUES ('s00000000001', 1, '1122')`)
	for _, format := range []string{"1", "2"} {
		if format == "2" {
			pgtest.Exec(t, url, readFile(t, "../../state/store/migrations/0002_second.sql"),
				`INSERT INTO schema_versions VALUES (2)`)
		}
		content := export(t, "--store", url)
		wantContains(t, content, `"format":`+format, `"name":"alice"`, `"guesses":["1122"]`)
		wantContains(t, apptest.Main(content, "import", "-", "--data-dir", t.TempDir()).Stderr, "Imported 2 records")
	}
}

func TestABackupIsPrivateAndReplacesTheLastOnlyWhenWhole(t *testing.T) {
	t.Parallel()
	data, dir := copyOfFixture(t, "version2"), t.TempDir()
	whole, backup := export(t, "--data-dir", data), filepath.Join(dir, "backup")
	wantBackup := func(script string, status int) apptest.Result {
		t.Helper()
		result := shell(t, dir, "umask 022; "+script, data)
		info, err := os.Stat(backup)
		must(t, err)
		files, _ := os.ReadDir(dir)
		if result.Status != status || info.Mode() != 0o600 || readFile(t, backup) != whole || len(files) != 1 {
			t.Errorf("%s: %+v, and left %v with mode %v and %d bytes", script, result, files, info.Mode(), info.Size())
		}
		return result
	}
	wantBackup(`"$0" export --data-dir "$1" > backup 2>&1`, 0)
	result := wantBackup(`echo old > backup; chmod 644 backup; "$0" export backup --data-dir "$1"`, 0)
	wantContains(t, result.Stderr, "from "+filepath.Join(data, databaseFile), "last game was played at 2030-01-31 12:0")
	wantBackup(`ln -s backup link; "$0" export link --data-dir "$1" && test -L link && rm link`, 0)
	wantBackup(`"$0" export backup --data-dir absent`, 1)

	pg := pgtest.Database(t)
	wantContains(t, apptest.Main(whole, "import", "-", "--store", pg).Stderr, "Imported")
	wantContains(t, wantBackup(`ulimit -f 4; "$0" export backup --store '`+pg+`'`, 1).Stderr, "file too large")
}

func TestABackupComesFromThePrimaryOrNotAtAll(t *testing.T) {
	t.Parallel()
	old := pgtest.New(t)
	url := old.Database(t)
	wantContains(t, apptest.Main("", "import", "testdata/version1/"+exportFile, "--store", url).Stderr, "Imported")
	standby := old.Standby(t)
	on := func(hosts string) string { return strings.Replace(url, old.Address(), hosts, 1) }
	run := func(hosts string) apptest.Result { return shell(t, t.TempDir(), `"$0" export --store "$1"`, on(hosts)) }
	wantRefused := func(hosts string) {
		t.Helper()
		if result := run(hosts); result.Status != 1 || result.Stdout != "" || !strings.Contains(result.Stderr, "takes writes") {
			t.Errorf("an export from %s: %+v", hosts, result)
		}
	}
	wantRefused(standby.Address())
	wantContains(t, run(standby.Address()+","+old.Address()).Stderr, " on "+old.Address()+". Its last game")

	standby.Promote(t)
	old.Stop(t, "fast")
	old.Start(t, "default_transaction_read_only=on")
	pgtest.Exec(t, on(standby.Address()), `UPDATE players SET name = 'alicia' WHERE name = 'alice'`)
	wantRefused(old.Address())
	wantContains(t, run(old.Address()+","+standby.Address()).Stdout, `"name":"alicia"`)
}
