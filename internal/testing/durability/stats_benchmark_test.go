package durability

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/stats"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/pgtest"
)

// BenchmarkStats reads stats and history of players with 1,000 and 100,000
// games in turns, and reports medians. Before that, another player guesses
// while the stats of one with 300,000 games are read.
func BenchmarkStats(b *testing.B) {
	for _, engine := range []string{"sqlite", "postgres"} {
		b.Run(engine, func(b *testing.B) {
			config := store.Config{Location: engine, File: filepath.Join(b.TempDir(), databaseFile)}
			driver, source := "sqlite", config.File
			if engine == "postgres" {
				config.Location = pgtest.Database(b)
				driver, source = "pgx", config.Location
			}
			a, _, closeAll := openArena(b, config)
			defer closeAll()
			db, err := sql.Open(driver, source)
			must(b, err)
			defer db.Close()
			few, many, most := veteran(b, a, db, 1000), veteran(b, a, db, 100_000), veteran(b, a, db, 300_000)

			first, guesses := guessDuring(b, veteran(b, a, db, 1), func() error {
				if _, err := stats.History(most, 100); err != nil {
					return err
				}
				_, err := stats.Of(most, "")
				return err
			})
			var figures, history [2][]float64
			for b.Loop() {
				for i, s := range []*arena.Session{few, many} {
					figures[i] = append(figures[i], millis(b, func() error { _, err := stats.Of(s, ""); return err }))
					history[i] = append(history[i], millis(b, func() error { _, err := stats.History(s, 20); return err }))
				}
			}
			if got, err := stats.Of(many, ""); err != nil || got.Tally.Games != 100_000 {
				b.Fatalf("%d games are counted, with the error %v", got.Tally.Games, err)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(figures[0]), "stats-ms")
			b.ReportMetric(median(figures[1])/median(figures[0]), "stats-ratio")
			b.ReportMetric(median(history[1])/median(history[0]), "history-ratio")
			b.ReportMetric(first, "longest-stats-ms")
			b.ReportMetric(median(guesses), "median-guess-ms")
			b.ReportMetric(slices.Max(guesses), "slowest-guess-ms")
		})
	}
}

func millis(b *testing.B, do func() error) float64 {
	began := time.Now()
	must(b, do())
	return time.Since(began).Seconds() * 1000
}

// veteran plays one ranked game, which is then copied until there are so many.
func veteran(b *testing.B, a *arena.Arena, db *sql.DB, games int) *arena.Session {
	s, err := a.Enter(b.Context(), arena.Visitor{User: fmt.Sprint("player", games), Key: fmt.Sprint("key", games)})
	must(b, err)
	b.Cleanup(s.Leave)
	rules := game.Default(game.Mastermind)
	rules.Limit = 1
	play, err := s.Start(arena.Start{Rules: rules})
	must(b, err)
	must(b, play.Guess("1111"))
	_, err = db.Exec(fmt.Sprintf(`WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < %d)
		INSERT INTO games (id, player, kind, rules, secret, ranked, bot, day, room, round, room_version, claim_version, turns, outcome, voided, started_at, played_at)
		SELECT id || n, player, kind, rules, secret, ranked, bot, day, room, round, room_version, claim_version, turns, outcome, voided, n, n
		FROM up CROSS JOIN games WHERE id = '%s' AND n > 1`, games, play.View().ID))
	must(b, err)
	return s
}

// guessDuring times some work, and the guesses that a player makes meanwhile.
func guessDuring(b *testing.B, s *arena.Session, work func() error) (took float64, guesses []float64) {
	done, began := make(chan error, 1), time.Now()
	go func() { done <- work() }()
	for {
		play, err := s.Start(arena.Start{Rules: game.Default(game.Mild), Secret: "1234"})
		must(b, err)
		guesses = append(guesses, millis(b, func() error { return play.Guess("1234") }))
		select {
		case err := <-done:
			must(b, err)
			return time.Since(began).Seconds() * 1000, guesses
		case <-time.After(10 * time.Millisecond):
		}
	}
}
