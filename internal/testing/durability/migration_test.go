package durability

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

// oldServer is the data directory of the version 1 fixture, with more players.
// Each has won every game at the fifth guess, on a secret like 5xxx.
func oldServer(t testing.TB, p population) (dir string) {
	dir = apptest.DataDir(t)
	file := filepath.Join(dir, databaseFile)
	must(t, os.WriteFile(file, []byte(readFile(t, filepath.Join("testdata/version1", databaseFile))), 0o600))
	db, err := sql.Open("sqlite", file+"?_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=cache_size(-500000)")
	must(t, err)
	defer db.Close()
	_, err = db.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE numbers AS WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < max(%[1]d, %[2]d)) SELECT n FROM up;
		CREATE TEMP TABLE crowd AS SELECT n AS id FROM numbers LIMIT %[1]d;
		CREATE TEMP TABLE plays AS SELECT id AS player, n, (id * %[2]d + n) * 2654435761 %% 4294967291 AS mix
			FROM crowd CROSS JOIN (SELECT n FROM numbers LIMIT %[2]d) ORDER BY n, id;
		INSERT INTO players SELECT id, 'player' || id, FALSE, '', '{}', id FROM crowd;
		INSERT INTO standings SELECT id, '%[3]s', FALSE, '', %[2]d, %[2]d, trim(replace(hex(zeroblob(min(%[2]d, 20))), '00', '5 ')), id FROM crowd;
		INSERT INTO games SELECT printf('%%012x', mix), player, 'solo', '%[3]s', 5111 + mix %% 6 + mix / 6 %% 6 * 10 + mix / 36 %% 6 * 100,
			TRUE, FALSE, '', '', 0, 0, 0, 5, 'won', FALSE, n, n FROM plays;
		INSERT INTO moves SELECT id, column1, COALESCE(column2, secret) FROM games
			CROSS JOIN (VALUES (1, '1122'), (2, '1344'), (3, '3526'), (4, '1462'), (5, NULL)) WHERE player <= %[1]d;
		PRAGMA journal_mode = WAL`, p.players, p.games, "mastermind/4/6/repeats/10"))
	must(t, err)
	return dir
}

// peek opens a server's database to read it.
func peek(t testing.TB, dir string) (db *sql.DB, count func(rows string) int) {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(dir, databaseFile)+"?mode=ro&_pragma=busy_timeout(30000)")
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db, func(rows string) (n int) {
		must(t, db.QueryRow(`SELECT count(*) FROM `+rows).Scan(&n))
		return n
	}
}

func TestAnUpgradeThatIsKilledIsWholeOrAbsent(t *testing.T) {
	t.Parallel()
	p := population{players: 120, games: 55}
	dir := oldServer(t, p)
	db, count := peek(t, dir)
	want := adjustedByHand(t, db, p)

	doomed := apptest.Command(t, apptest.Binary(t), "serve", "--listen", "127.0.0.1:0", "--data-dir", dir)
	log := apptest.NewOutput(t)
	doomed.Stderr = log
	must(t, doomed.Start())
	log.WaitFor("upgrading the database")
	// The transaction has outgrown SQLite's cache, or is being committed.
	poll.Until(t, "the upgrade to write", func() bool {
		info, err := os.Stat(filepath.Join(dir, databaseFile+"-wal"))
		return err == nil && info.Size() > 0
	})
	must(t, doomed.Process.Kill())
	_ = doomed.Wait() // it was killed
	versions, newTables := count(`schema_versions WHERE version_id > 1`), count(`sqlite_schema WHERE name = 'waiters'`)
	if versions == 1 || versions == 0 && newTables > 0 {
		t.Fatalf("the kill left %d new versions, and %d of their tables", versions, newTables)
	}

	onlooker := apptest.StartBinary(t, apptest.Options{DataDir: dir}).Player("onlooker")
	rows := parseLines[struct {
		Name             string
		Adjusted, Margin float64
	}](t, onlooker.Output("top --skill --json --limit 1000"))
	if len(rows) != p.players {
		t.Fatalf("the skill board has %d players, want %d", len(rows), p.players)
	}
	for i, row := range rows {
		summary := skill.Summarize(want[row.Name][p.games-50:])
		if row.Adjusted != summary.Mean.Guesses() || row.Margin != summary.Margin.Guesses() ||
			i > 0 && row.Adjusted < rows[i-1].Adjusted {
			t.Fatalf("row %d is %+v, want %+v", i+1, row, summary)
		}
	}
	for name, games := range want {
		var stored string
		must(t, db.QueryRow(`SELECT string_agg(adjusted, ' ' ORDER BY played_at) FROM games WHERE player = ?`, strings.TrimPrefix(name, "player")).Scan(&stored))
		if "["+stored+"]" != fmt.Sprint(games) {
			t.Fatalf("%s has %s, want %v", name, stored, games)
		}
	}
}

// adjustedByHand gives the games of oldServer's players by name, oldest first.
func adjustedByHand(t *testing.T, db *sql.DB, p population) map[string][]skill.Thousandths {
	rules, games := game.Default(game.Mastermind), map[string][]skill.Thousandths{}
	for player := range p.players {
		var secrets string
		must(t, db.QueryRow(`SELECT string_agg(secret, ' ' ORDER BY played_at) FROM games WHERE player = ?`, player+1).Scan(&secrets))
		for secret := range strings.FieldsSeq(secrets) {
			var rows []game.Row
			for _, guess := range []game.Code{"1122", "1344", "3526", "1462", game.Code(secret)} {
				rows = append(rows, game.Row{Guess: guess, Feedback: rules.Score(game.Code(secret), guess)})
			}
			name := fmt.Sprint("player", player+1)
			games[name] = append(games[name], skill.Adjusted(rules, rows))
		}
	}
	return games
}

// Every fixture has alice's 1122 by way of 1234, and her bot's lost game.
func checkAdjusted(t *testing.T, server *apptest.Server) {
	alice := server.Connect(loginOf(t, "alice"))
	history := alice.Output("history --json")
	if strings.Count(history, `"adjusted":`) != strings.Count(history, "\n") {
		t.Errorf("a game has no adjusted guesses:\n%s", history)
	}
	wantContains(t, history, `"adjusted":4.435`)
	wantContains(t, alice.Output("top --skill --bots --json"+vast), `"name":"alice"`, `"adjusted":4,`)
}
