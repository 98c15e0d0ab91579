package durability

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

// population is a number of ranked players, and the stored games of each.
type population struct{ players, games int }

// startUpCase is one side of a comparison.
type startUpCase struct {
	population
	previousRelease bool
}

// BenchmarkStartUp starts the real program on two databases, in turns, and reports the medians
// of the time until it takes players, of the processor time that it has used by then, which other
// work on the machine changes less, and of the heap that it then holds.
func BenchmarkStartUp(b *testing.B) {
	current := func(players, games int) startUpCase { return startUpCase{population{players, games}, false} }
	previous := func(players int) startUpCase { return startUpCase{population{players, 0}, true} }
	for _, c := range []struct {
		name           string
		base, compared startUpCase
	}{
		{"release-100k", previous(100_000), current(100_000, 0)},
		{"release-1M", previous(1_000_000), current(1_000_000, 0)},
		{"players", current(100_000, 0), current(1_000_000, 0)},
		{"history", current(100_000, 1), current(100_000, 10)},
		{"history-of-a-small-server", current(200, 10), current(200, 100)},
	} {
		b.Run(c.name, func(b *testing.B) {
			options := []apptest.Options{populate(b, c.base), populate(b, c.compared)}
			samples := [2]map[string][]float64{{}, {}} // by unit
			for b.Loop() {
				for i, players := range []int{c.base.players, c.compared.players} {
					for unit, value := range startUp(b, options[i], players) {
						samples[i][unit] = append(samples[i][unit], value)
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			for unit := range samples[0] {
				base, compared := median(samples[0][unit]), median(samples[1][unit])
				b.ReportMetric(base, "base-"+unit)
				b.ReportMetric(compared, "compared-"+unit)
				b.ReportMetric(compared/base, "ratio-"+unit)
			}
		})
	}
}

func startUp(b *testing.B, options apptest.Options, players int) (byUnit map[string]float64) {
	began := time.Now()
	server := apptest.StartBinary(b, options)
	defer server.Stop()
	byUnit = map[string]float64{"ms": time.Since(began).Seconds() * 1000}
	byUnit["cpu-s"] = server.Metric("process_cpu_seconds_total")
	byUnit["MiB"] = liveHeap(b, server) / (1 << 20)
	apptest.WantContains(b, server.Guest("onlooker").Output("top"), fmt.Sprintf(": %d players\n", players))
	return byUnit
}

// liveHeap works the heap out from the collector's next goal. No release can be told to collect, so
// this reads the metrics, which makes garbage, until a whole collection has run.
func liveHeap(b *testing.B, server *apptest.Server) (bytes float64) {
	const collections = "go_gc_duration_seconds_count"
	enough := server.Metric(collections) + 2 // one may be under way
	for deadline := time.Now().Add(apptest.Patience); server.Metric(collections) < enough; {
		if time.Now().After(deadline) {
			b.Fatal("the server's collector did not run")
		}
	}
	return server.Metric("go_memstats_next_gc_bytes") / (1 + server.Metric("go_gc_gogc_percent")/100)
}

// populate has the program make its tables, and fills them directly, as playing a million games
// would take long. Ids are scattered like real ones, and each game has five moves.
func populate(b *testing.B, c startUpCase) apptest.Options {
	options := apptest.Options{DataDir: apptest.DataDir(b), Flags: []string{"--metrics-listen", "127.0.0.1:0"}}
	adjustedGames := "" // a column of format 2 alone
	if c.previousRelease {
		options.Program, adjustedGames = apptest.PreviousBinary(b), ", games"
	}
	apptest.StartBinary(b, options).Stop()
	file := filepath.Join(options.DataDir, databaseFile)
	must(b, os.Remove(file+".seal")) // or the first start would wait for a check of these changes
	db, err := sql.Open("sqlite", file+"?_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=cache_size(-500000)")
	must(b, err)
	defer db.Close()

	const rules = "mastermind/4/6/repeats/10"
	_, err = db.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE numbers AS
			WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < %d) SELECT n FROM up;
		INSERT INTO players (id, name, guest, code_hash, settings, created_at)
			SELECT 1 + n * 2654435761 %% 4294967291, 'player' || n, FALSE, '', '{}', n FROM numbers;
		INSERT INTO player_keys SELECT printf('SHA256:%%043d', created_at), id, created_at FROM players;
		INSERT INTO standings SELECT id, '%s', FALSE, '', games, 1,
				replace(hex(zeroblob(min(games, 20) - 1)), '00', (1 + id %% 9) || ' ') || (1 + id %% 7), %d - id * 100,
				replace(hex(zeroblob(games - 1)), '00', (4000 + id %% 997) || ' ') || (4000 + id %% 991) %s
			FROM (SELECT id, 1 + id %% 50 AS games FROM players ORDER BY rowid)`,
		c.players, rules, time.Now().UnixMicro(), adjustedGames))
	must(b, err)
	if c.games > 0 {
		_, err = db.Exec(fmt.Sprintf(`
			INSERT INTO games (id, player, kind, rules, secret, ranked, bot, day, room, round, room_version,
					claim_version, turns, outcome, voided, started_at, played_at)
				SELECT printf('%%08d%%04d', created_at, n), id, 'solo', '%s', '1115', TRUE, FALSE, '', '', 0, 0,
					0, 5, 'won', FALSE, n, n
				FROM players CROSS JOIN (SELECT n FROM numbers LIMIT %d);
			INSERT INTO moves SELECT id, n, '111' || n FROM games CROSS JOIN (SELECT n FROM numbers LIMIT 5)`,
			rules, c.games))
		must(b, err)
	}
	_, err = db.Exec(`PRAGMA journal_mode = WAL`)
	must(b, err)
	info, err := os.Stat(file)
	must(b, err)
	b.Logf("%+v: %.1f MiB", c, float64(info.Size())/(1<<20))
	return options
}
