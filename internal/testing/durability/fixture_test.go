package durability

import (
	"crypto/ed25519"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/crypto/ssh"

	"codebreaker/internal/app"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

var newFixture = flag.String("new-fixture", "", "keep what TestFreshFixture makes in this new directory")

// A fixture is a directory with these files. Once released, it never changes.
const (
	databaseFile = "codebreaker.db"
	exportFile   = "export.jsonl"
	codeFile     = "sign-in-code" // alice's
)

// On this board no guess made in a fixture is right by chance.
const (
	vast       = " --pegs 12 --colors 9 --guesses 3"
	wrongGuess = "111111111111\n"
)

var fixtureTime = time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)

// loginOf gives a name the same key in every run.
func loginOf(t testing.TB, name string) apptest.Login {
	seed := sha256.Sum256([]byte(name))
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	must(t, err)
	return apptest.Login{User: name, Key: &apptest.Key{Signer: signer}}
}

func TestFixturesOfEveryVersion(t *testing.T) {
	t.Parallel()
	fixtures, err := filepath.Glob("testdata/version*")
	if err != nil || len(fixtures) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) { checkFixture(t, fixture) })
	}
}

func TestFreshFixture(t *testing.T) {
	t.Parallel()
	fixture := makeFixture(t)
	if checkFixture(t, fixture); *newFixture != "" && !t.Failed() {
		must(t, os.CopyFS(*newFixture, os.DirFS(fixture))) // never overwrites
	}
}

// checkFixture opens the database, and imports the export into each engine. All
// three must then hold the same, and be fit to play on.
func checkFixture(t *testing.T, fixture string) {
	if filepath.Base(fixture) != "version1" {
		checkAdmittedKey(t, fixture)
	}
	var opened string
	for _, source := range []string{"database", "sqlite", "postgres"} {
		t.Run(source, func(t *testing.T) {
			dir := apptest.DataDir(t)
			flags := []string{"--data-dir", dir}
			if source == "postgres" {
				flags = append(flags, "--store", pgtest.Database(t))
			}
			if source == "database" {
				must(t, os.WriteFile(filepath.Join(dir, databaseFile), []byte(readFile(t, filepath.Join(fixture, databaseFile))), 0o600))
			} else if result := apptest.Main("", append([]string{"import", filepath.Join(fixture, exportFile)}, flags...)...); result.Status != 0 {
				t.Fatalf("import: %+v", result)
			}
			if source == "database" {
				upgraded, err := store.Open(t.Context(), store.Config{Location: "sqlite", File: filepath.Join(dir, databaseFile)})
				must(t, err)
				must(t, upgraded.Close())
			}
			content := export(t, flags...) // before a server moves the deadline of the round that is on
			clock := clockwork.NewFakeClockAt(fixtureTime.Add(time.Hour))
			server := apptest.Start(t, apptest.Options{
				DataDir: dir, Flags: append(flags, "--public"), Admin: loginOf(t, "operator").Key, Tuning: app.Tuning{Clock: clock},
			})
			if opened == "" {
				opened = content
			} else if content != opened {
				t.Errorf("the import holds\n%s\nbut the database holds\n%s", content, opened)
			}
			checkAdjusted(t, server)
			playOn(t, server, parseLines[record](t, content), readFile(t, filepath.Join(fixture, codeFile)))
			for _, part := range fixtureParts {
				if filepath.Base(fixture) != "version1" {
					part.check(t, server, parseLines[record](t, content))
				}
			}
		})
	}
}

// fixturePart is something that format 2 can hold and format 1 cannot. Each has
// a file of its own.
type fixturePart struct {
	make  func(t *testing.T, run func(name, command, input string) (stdout string))
	check func(t *testing.T, server *apptest.Server, records []record)
}

var fixtureParts []fixturePart

// find returns the last record that fits.
func find(t *testing.T, records []record, fits func(record) bool) record {
	t.Helper()
	for _, r := range slices.Backward(records) {
		if fits(r) {
			return r
		}
	}
	t.Fatalf("the record is not among %+v", records)
	return record{}
}

func unfinished(kind string) func(record) bool {
	return func(r record) bool { return r.Kind == kind && r.Outcome == "playing" }
}

// makeFixture plays, over SSH, until there is a record of every kind.
func makeFixture(t *testing.T) (fixture string) {
	clock := clockwork.NewFakeClockAt(fixtureTime)
	server := apptest.Start(t, apptest.Options{Admin: loginOf(t, "operator").Key, Tuning: app.Tuning{Clock: clock}})
	run := func(name, command, input string) string {
		t.Helper()
		clock.Advance(1500 * time.Millisecond)
		result := server.Connect(loginOf(t, name)).Run(command, input)
		if result.Status != 0 {
			t.Fatalf("%s: %+v", command, result)
		}
		return result.Stdout
	}
	stored := func() []record { return parseLines[record](t, export(t, "--data-dir", server.DataDir)) }

	run("alice", "mastermind --secret 1122 --theme light --pegs 4 --guesses 12 --save", "1234\n1122\n")
	run("alice", "mastermind --random"+vast, wrongGuess+"q\n")
	run("alice", "mastermind --random --json"+vast, strings.Repeat(wrongGuess, 3))
	run("alice", "mastermind --random"+vast, wrongGuess)
	code := parseLines[event](t, run("alice", "code --json", ""))[0].Code
	run("laptop", "link "+code, "")
	server.Guest("bob").Run("mild --secret 0395", "0000\n0395\n")

	run("carol", "daily mild", "0000\n") // her key's try is spent, won or not
	run("carol", "forget --yes", "")
	run("alice", "daily mild", find(t, stored(), func(r record) bool { return r.Type == "daily" }).Secret+"\n")

	run("mallory", "mastermind --random"+vast, wrongGuess+"q\n")
	for _, command := range []string{"void mallory", "ban mallory", "ban 192.0.2.0/24"} {
		run("operator", "admin "+command, "")
	}

	challenge := parseLines[event](t, run("alice", "challenge mild --secret 0007 --json", ""))[0].Room
	run("dave", "join "+challenge+" --name Zoë 李", "0000\n0007\n")
	run("alice", "race --rounds 2 --time 24h"+vast, "/start\n"+strings.Repeat(wrongGuess, 3)+"/start\n"+wrongGuess)

	for _, part := range fixtureParts {
		part.make(t, run)
	}

	makeSprint(t, server)
	server.Stop()
	makeAdmittedKey(t, server.DataDir)
	fixture = t.TempDir()
	content := export(t, "--data-dir", server.DataDir)
	for name, text := range map[string]string{
		databaseFile: readFile(t, filepath.Join(server.DataDir, databaseFile)), exportFile: content, codeFile: code + "\n",
	} {
		must(t, os.WriteFile(filepath.Join(fixture, name), []byte(text), 0o600))
	}
	for kind := range strings.FieldsSeq("player key daily spent_daily room round entrant spent_key game standing ban " +
		"puzzle_record rival_game admitted_key retired_name moved_void privacy class teacher pupil") {
		wantContains(t, content, fmt.Sprintf(`{"type":%q`, kind))
	}
	return fixture
}

// playOn finds everything that makeFixture left, and goes on with it.
func playOn(t *testing.T, server *apptest.Server, records []record, code string) {
	expect := func(name, command, input string, wanted ...string) {
		t.Helper()
		result := server.Connect(loginOf(t, name)).Run(command, input)
		wantContains(t, result.Stdout+result.Stderr, wanted...)
	}
	expect("laptop", "whoami --json", "", `"name":"alice"`)
	expect("stranger", "whoami --json --as "+strings.TrimSpace(code), "", `"name":"alice"`)
	expect("alice", "settings --json", "", `"light"`, `"limit":12`)
	expect("alice", "stats guest-bob --json", "", `"games":1,"wins":1,"average":2`)
	expect("alice", "stats mallory --json", "", `"name":"mallory"`, `"games":0`)
	expect("mallory", "whoami", "", "banned")

	expect("alice", "resume", find(t, records, unfinished("solo")).Secret+"\n", "You won in 2 guesses")
	expect("alice", "top --json"+vast, "", `"name":"alice","average":3,"games":2,"wins":1`)
	expect("alice", "top --bots --json"+vast, "", `"name":"alice","average":4,"games":1,"wins":0`)

	daily := find(t, records, func(r record) bool { return r.Type == "daily" }).Secret
	expect("carol", "daily mild", daily+"\n", "has had its one try")
	expect("erin", "daily mild", daily+"\n", "You won")
	expect("erin", "top mild --daily --json", "", `"rank":1,"name":"alice"`, `"rank":2,"name":"erin"`)

	challenge := find(t, records, func(r record) bool { return r.Type == "game" && r.Kind == "challenge" && r.Secret == "0007" }).Room
	expect("erin", "join "+challenge, "0007\n", "You won")
	expect("erin", "results --json "+challenge, "", `"rank":1,"name":"erin"`, `"rank":2,"name":"Zoë 李"`)
	race := find(t, records, unfinished("race"))
	expect("alice", "join "+race.Room, race.Secret+"\n", "You won in 2 guesses")
	expect("erin", "results --json "+race.Room, "", `"name":"alice","solved":1,"guesses":6`)
}
