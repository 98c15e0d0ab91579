//go:build unix

package durability

import (
	"database/sql"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

// filesHold reports whether any of the words is in the database's files.
func filesHold(t *testing.T, dir string, words ...string) bool {
	files, _ := filepath.Glob(filepath.Join(dir, databaseFile+"*"))
	for _, file := range files {
		for _, word := range words {
			if strings.Contains(readFile(t, file), word) {
				return true
			}
		}
	}
	return false
}

func TestAnErasureLeavesNoTraceAndItsRulesHold(t *testing.T) {
	t.Parallel()
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			dir := apptest.DataDir(t)
			flags := []string{"--data-dir", dir}
			if engine == "postgres" {
				flags = append(flags, "--store", pgtest.Database(t))
			}
			server := apptest.StartBinary(t, apptest.Options{DataDir: dir, Flags: flags, Admin: loginOf(t, "operator").Key})
			run := func(name, command, input string) string {
				result := server.Connect(loginOf(t, name)).Run(command, input)
				return result.Stdout + result.Stderr
			}
			room := parseLines[event](t, run("frank", "challenge mild --secret 0008 --json", ""))[0].Room
			run("quentin", "join "+room+" --name Quentin Zweig", "0008\n")
			run("quentin", "daily mild", "0000\n")
			homework := parseLines[event](t, run("quentin", `assignment mild --title Zweigs-class --json`, ""))[0].Room
			run("frank", "join "+homework, "0000\n")
			wantContains(t, run("frank", "results "+homework, ""), "Zweigs-class")
			run("rudeword", "mild --secret 0001", "0001\n")
			run("operator", "admin rename rudeword mallory", "")
			run("operator", "admin ban mallory", "")
			traces := []string{"quentin", "Zweig", "rudeword", "mallory",
				loginOf(t, "quentin").Key.Fingerprint(), loginOf(t, "rudeword").Key.Fingerprint()}
			if engine == "sqlite" && !filesHold(t, dir, "Quentin Zweig") {
				t.Fatal("the name was never in the files")
			}

			run("quentin", "forget --yes", "")
			run("operator", "admin erase mallory --yes", "")
			poll.Until(t, "the traces to leave the files", func() bool { return !filesHold(t, dir, traces...) })
			content := export(t, flags...)
			for _, trace := range traces {
				if strings.Contains(content+run("frank", "results "+homework, ""), trace) {
					t.Errorf("%s is in the results or in\n%s", trace, content)
				}
			}

			dir = apptest.DataDir(t)
			wantContains(t, apptest.Main(content, "import", "-", "--data-dir", dir).Stderr, "Imported")
			restored := apptest.Start(t, apptest.Options{DataDir: dir, Admin: loginOf(t, "operator").Key})
			for _, server = range []*apptest.Server{server, restored} {
				wantContains(t, run("quentin", "join "+room, "0008\n"), "has had its one try")
				wantContains(t, run("quentin", "daily mild", "0000\n"), "has had its one try")
				wantContains(t, run("frank", "name RudeWord", ""), "is taken")
				wantContains(t, run("rudeword", "whoami", ""), "banned")
				label := regexp.MustCompile(`erased-\w+`).FindString(run("operator", "admin bans", ""))
				if server == restored {
					label = "mallory"
				}
				run("operator", "admin unban "+label, "")
				wantContains(t, run("rudeword", "whoami --json", ""), `"name":`)
			}
		})
	}
}

func TestAnUpgradeClearsWhatAnEarlierVersionErased(t *testing.T) {
	t.Parallel()
	dir := copyOfFixture(t, "version2")
	db, err := sql.Open("sqlite", filepath.Join(dir, databaseFile))
	must(t, err)
	_, err = db.Exec(`UPDATE rooms SET title = 'Zweigs-class', host = 0 WHERE kind = 'assignment';
		INSERT INTO bans VALUES ('player', '13', 'quentin', 1, 0, ''), ('key', 'SHA256:his', 'quentin', 1, 0, '');
		CREATE TABLE freed AS SELECT 'Ottoline' || id FROM games; DROP TABLE freed`)
	must(t, err)
	must(t, db.Close())
	traces := []string{"Ottoline", "Zweigs-class", "quentin", "SHA256:his", loginOf(t, "carol").Key.Fingerprint()}
	for _, trace := range traces {
		if !filesHold(t, dir, trace) {
			t.Fatalf("%s was never in the files", trace)
		}
	}
	apptest.StartBinary(t, apptest.Options{DataDir: dir, Flags: []string{"--public"}})
	poll.Until(t, "the traces to leave the files", func() bool { return !filesHold(t, dir, traces...) })
}

func TestRetentionTakesAGuestsNameOutOfTheFiles(t *testing.T) {
	t.Parallel()
	clock := clockwork.NewFakeClock()
	server := apptest.Start(t, apptest.Options{Flags: []string{"--retain", "2d"}, Tuning: app.Tuning{Clock: clock}})
	host := server.Player("frank")
	room := parseLines[event](t, host.Output("challenge mild --secret 0008 --json"))[0].Room
	server.Guest("quentin").Run("mild --secret 0395", "0395\n")
	server.Guest("ottoline").Run("join "+room+" --name Zweig", "0008\n")
	traces := []string{"quentin", "ottoline", "Zweig"}
	server.Stop()
	for _, trace := range traces {
		if !filesHold(t, server.DataDir, trace) {
			t.Fatalf("%s was never in the files", trace)
		}
	}

	clock.Advance(365 * 24 * time.Hour)
	server = server.Restart()
	server.Log.WaitFor("retention removed rooms=1 room_games=1 abandoned_games=0 guests=2")
	poll.Until(t, "the names to leave the files", func() bool { return !filesHold(t, server.DataDir, traces...) })
}
