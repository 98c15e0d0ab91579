package durability

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
)

const crowdSize = 500

// guesser makes one guess in a ranked game, which it starts if need be.
type guesser func(code string) error

// BenchmarkGuesses has 500 players guess as fast as they can, in turns on
// SQLite and in memory. "ssh" is the real program; "arena" leaves out the work
// that both stores share, so the disk weighs more. The database is in TMPDIR,
// which must be on a disk.
func BenchmarkGuesses(b *testing.B) {
	for _, level := range []struct {
		name   string
		gather func(b *testing.B, location string) []guesser
	}{{"ssh", gatherOverSSH}, {"arena", gatherInArena}} {
		b.Run(level.name, func(b *testing.B) {
			onDisk, inMemory := level.gather(b, "sqlite"), level.gather(b, "memory")
			var diskTime, memoryTime time.Duration
			guesses := 0.0
			for b.Loop() {
				diskTime += rush(b, onDisk)
				memoryTime += rush(b, inMemory)
				guesses += guessesInARush
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(guesses/diskTime.Seconds(), "sqlite-guesses/s")
			b.ReportMetric(guesses/memoryTime.Seconds(), "memory-guesses/s")
			b.ReportMetric(memoryTime.Seconds()/diskTime.Seconds(), "sqlite/memory")
		})
	}
}

const guessesInARush = 20 * crowdSize

func rush(b *testing.B, crowd []guesser) time.Duration {
	var made atomic.Int64
	var playing sync.WaitGroup
	began := time.Now()
	for _, guess := range crowd {
		playing.Go(func() {
			for n := made.Add(1); n <= guessesInARush; n = made.Add(1) {
				if err := guess(fmt.Sprintf("%04d", n%10000)); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	playing.Wait()
	return time.Since(began)
}

func gatherOverSSH(b *testing.B, location string) []guesser {
	return gather(apptest.StartBinary(b, apptest.Options{Flags: []string{"--store", location, "--log-level", "warn"}}))
}

// gather has a crowd play default Master Mild.
func gather(server *apptest.Server) (crowd []guesser) {
	for i := range crowdSize {
		client := server.Player(fmt.Sprint("player", i))
		var g *botGame
		crowd = append(crowd, func(code string) (err error) {
			if g == nil {
				if g, err = startGame(client, "mild --random"); err != nil {
					return err
				}
			}
			reply, err := g.send(code)
			if err != nil || reply.Event != "feedback" {
				return fmt.Errorf("a guess got %+v and the error %v", reply, err) //nolint:errorlint // it may be nil
			}
			if reply.GuessesLeft == 0 || reply.HD == 0 {
				_, err = g.next()
				g.Close()
				g = nil
			}
			return err
		})
	}
	return crowd
}

func gatherInArena(b *testing.B, location string) (crowd []guesser) {
	a, _, closeAll := openArena(b, store.Config{Location: location, File: filepath.Join(b.TempDir(), databaseFile)})
	b.Cleanup(closeAll)
	for i := range crowdSize {
		session, err := a.Enter(b.Context(), arena.Visitor{User: fmt.Sprint("player", i), Key: fmt.Sprint("key", i)})
		must(b, err)
		b.Cleanup(session.Leave)
		var play *arena.Play
		crowd = append(crowd, func(code string) (err error) {
			if play == nil || play.View().Outcome != game.Playing {
				if play, err = session.Start(arena.Start{Rules: game.Default(game.Mild)}); err != nil {
					return err
				}
			}
			return play.Guess(code)
		})
	}
	return crowd
}

// population is a number of ranked players, and the games that each has played.
type population struct{ players, games int }

// BenchmarkStartUp opens the store and the arena on a base population and on
// a larger one, in turns, and reports the medians.
func BenchmarkStartUp(b *testing.B) {
	for _, c := range []struct {
		name        string
		base, grown population
	}{
		{"players", population{100_000, 1}, population{1_000_000, 1}},
		// A map doubles in steps. Eight times the players are at the same point between two.
		{"players-between-doublings", population{125_000, 1}, population{1_000_000, 1}},
		{"history", population{100_000, 1}, population{100_000, 10}},
		{"history-of-a-small-server", population{200, 10}, population{200, 100}},
	} {
		b.Run(c.name, func(b *testing.B) {
			files := []string{populate(b, c.base), populate(b, c.grown)}
			var millis, megabytes [2][]float64
			for b.Loop() {
				for i, players := range []int{c.base.players, c.grown.players} {
					took, held := startUp(b, files[i], players)
					millis[i], megabytes[i] = append(millis[i], took.Seconds()*1000), append(megabytes[i], held/(1<<20))
				}
			}
			b.ReportMetric(0, "ns/op")
			for unit, samples := range map[string][2][]float64{"ms": millis, "MiB": megabytes} {
				base, grown := median(samples[0]), median(samples[1])
				b.ReportMetric(base, "base-"+unit)
				b.ReportMetric(grown, "grown-"+unit)
				b.ReportMetric(grown/base, "ratio-"+unit)
			}
		})
	}
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

// startUp returns the time until a server could take players, and the heap that
// it then holds.
func startUp(b *testing.B, file string, players int) (took time.Duration, bytes float64) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, began := heap(), time.Now()
	a, _, closeAll := openArena(b, store.Config{Location: "sqlite", File: file})
	defer closeAll()
	took, bytes = time.Since(began), heap()-before

	session, err := a.Enter(b.Context(), arena.Visitor{User: "onlooker"})
	must(b, err)
	defer session.Leave()
	if ranked := session.Top(leaderboard.Key{Rules: game.Default(game.Mastermind)}, 1).Leaderboard.Players; ranked != players {
		b.Fatalf("%d of %d players are on the board", ranked, players)
	}
	return took, bytes
}

// populate fills the tables directly, as playing a million games would take
// long. Ids are scattered like real ones, and each game has five moves.
func populate(b *testing.B, p population) (file string) {
	file = filepath.Join(b.TempDir(), databaseFile)
	_, _, closeAll := openArena(b, store.Config{Location: "sqlite", File: file})
	closeAll()
	must(b, os.Remove(file+".seal")) // or the first start would wait for a check of these changes
	db, err := sql.Open("sqlite", file+"?_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=cache_size(-500000)")
	must(b, err)
	defer db.Close()
	_, err = db.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE numbers AS WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < %[1]d) SELECT n FROM up;
		INSERT INTO players SELECT 1 + n * 2654435761 %% 4294967291, 'player' || n, FALSE, '', '{}', n FROM numbers;
		INSERT INTO player_keys SELECT printf('SHA256:%%043d', created_at), id, created_at FROM players;
		INSERT INTO standings SELECT id, '%[3]s', FALSE, '', %[2]d + id %% 50, 1,
			replace(hex(zeroblob(19)), '00', (1 + id %% 9) || ' ') || (1 + id %% 7), created_at,
			replace(hex(zeroblob(min(%[2]d + id %% 50, 50) - 1)), '00', (4000 + id %% 997) || ' ') || (4000 + id %% 991), %[2]d + id %% 50 FROM players;
		INSERT INTO games (id, player, kind, rules, secret, ranked, bot, day, room, round, room_version, claim_version, turns, outcome, voided, started_at, played_at)
			SELECT printf('%%08d%%04d', created_at, n), id, 'solo', '%[3]s', '1115', TRUE, FALSE, '', '', 0, 0, 0, 5, 'won', FALSE, n, n
			FROM players CROSS JOIN (SELECT n FROM numbers LIMIT %[2]d);
		INSERT INTO moves SELECT id, n, '111' || n FROM games CROSS JOIN (SELECT n FROM numbers LIMIT 5);
		PRAGMA journal_mode = WAL`, p.players, p.games, "mastermind/4/6/repeats/10"))
	must(b, err)
	info, err := os.Stat(file)
	must(b, err)
	b.Logf("%+v: %.1f MiB", p, float64(info.Size())/(1<<20))
	return file
}
