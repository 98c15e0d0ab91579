package durability

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
)

// dataDirWith makes a data directory whose database the statements have filled.
// They can use a table of the numbers from 1 to count.
func dataDirWith(b testing.TB, count int, statements string) (dir string) {
	dir = apptest.DataDir(b)
	file := filepath.Join(dir, databaseFile)
	_, _, closeAll := openArena(b, store.Config{Location: "sqlite", File: file})
	closeAll()
	must(b, os.Remove(file+".seal"))
	db, err := sql.Open("sqlite", file+"?_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=cache_size(-500000)")
	must(b, err)
	defer db.Close()
	_, err = db.Exec(fmt.Sprintf(`CREATE TEMP TABLE numbers AS WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < %d) SELECT n FROM up;
		%s;
		INSERT INTO moves SELECT id, n, '111' || n FROM games CROSS JOIN (SELECT n FROM numbers LIMIT 4);
		PRAGMA journal_mode = WAL`, count, statements))
	must(b, err)
	return dir
}

// insertGames adds a game of four moves for each number, with scattered ids.
func insertGames(player string, ranked bool, outcome string) string {
	return fmt.Sprintf(`INSERT INTO games (id, player, kind, rules, secret, ranked, bot, day, room, round, room_version,
			claim_version, turns, outcome, voided, started_at, played_at, adjusted)
		SELECT printf('%%012d', n * 2654435761 %% 4294967291), %s, 'solo', 'mastermind/4/6/repeats/10', '%s', %t, FALSE, '', '', 0, 0, 0, 4,
			'%s', FALSE, n, n, 4500 FROM numbers`, player, map[bool]string{true: "1114", false: "6666"}[ranked], ranked, outcome)
}

// timeGuesses has a crowd guess 100 times a second in all until done, and returns
// the times in milliseconds, sorted.
func timeGuesses(b *testing.B, crowd []guesser, done func() bool) (millis []float64) {
	pace := time.NewTicker(10 * time.Millisecond)
	defer pace.Stop()
	for n := 0; n < 100 || !done(); n++ {
		<-pace.C
		began := time.Now()
		must(b, crowd[n%20](fmt.Sprintf("%04d", n%10000)))
		millis = append(millis, time.Since(began).Seconds()*1000)
	}
	slices.Sort(millis)
	return millis
}

func after(d time.Duration) func() bool {
	end := time.Now().Add(d)
	return func() bool { return time.Now().After(end) }
}

// BenchmarkRetention prunes a million rows: 100,000 guests, each with two games
// of four moves, half of them abandoned.
func BenchmarkRetention(b *testing.B) {
	for b.Loop() {
		dir := dataDirWith(b, 200_000, `INSERT INTO players (id, name, guest, code_hash, settings, created_at)
			SELECT n, 'guest-' || n, TRUE, '', '{}', n FROM numbers LIMIT 100000;`+
			insertGames("1 + n % 100000", false, "quit")+`; UPDATE games SET outcome = 'playing' WHERE played_at <= 100000`)
		server := apptest.StartBinary(b, apptest.Options{DataDir: dir})
		quiet := timeGuesses(b, gather(server), after(15*time.Second))
		server.Stop()
		server, began := apptest.StartBinary(b, apptest.Options{DataDir: dir, Flags: []string{"--retain", "30d"}}), time.Now()
		busy := timeGuesses(b, gather(server), func() bool { return strings.Contains(server.Log.String(), "retention removed") })
		apptest.WantContains(b, server.Log.String(), "abandoned_games=100000 guests=100000")
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(time.Since(began).Seconds(), "pruning-s")
		b.ReportMetric(median(quiet), "quiet-median-ms")
		b.ReportMetric(median(busy)/median(quiet), "median/quiet")
		b.ReportMetric(busy[len(busy)-1], "slowest-ms")
	}
}

// BenchmarkHeavyPlayer times others' guesses while a player with 300,000 games
// runs a command, and for five seconds after.
func BenchmarkHeavyPlayer(b *testing.B) {
	login := loginOf(b, "hoarder")
	dir := dataDirWith(b, 300_000, fmt.Sprintf(`INSERT INTO players (id, name, guest, code_hash, settings, created_at) VALUES (1, 'hoarder', FALSE, '', '{}', 1);
		INSERT INTO player_keys VALUES ('%s', 1, 1);`, login.Key.Fingerprint())+insertGames("1", true, "won"))
	server := apptest.StartBinary(b, apptest.Options{DataDir: dir})
	crowd, hoarder := gather(server), server.Connect(login)
	timeGuesses(b, crowd, after(10*time.Second)) // the check of the file, which runs beside a starting server
	for _, command := range []string{"version", "stats", "history", "forget --yes"} {
		b.Run(strings.Fields(command)[0], func(b *testing.B) {
			for b.Loop() {
				session, enough := hoarder.Start(command), after(5*time.Second)
				millis := timeGuesses(b, crowd, func() bool { return session.Ended() && enough() })
				if result := session.Wait(); result.Status != 0 {
					b.Fatalf("%+v", result)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median(millis), "median-ms")
				b.ReportMetric(millis[len(millis)-1]/median(millis), "slowest/median")
			}
		})
	}
}
