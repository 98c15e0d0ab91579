package durability

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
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

// gather has a crowd play default Master Mild. Each plays a run of games, since a flood of requests is paced.
func gather(server *apptest.Server) (crowd []guesser) {
	for i := range crowdSize {
		client := server.Player(fmt.Sprint("player", i))
		var g *botGame
		crowd = append(crowd, func(code string) (err error) {
			if g == nil {
				if g, err = startGame(client, "mild --random --games 1000"); err != nil {
					return err
				}
			}
			reply, err := g.send(code)
			if err != nil || reply.Event != "feedback" {
				return fmt.Errorf("a guess got %+v and the error %v", reply, err) //nolint:errorlint // it may be nil
			}
			if reply.GuessesLeft == 0 || reply.HD == 0 {
				if _, err = g.next(); err == nil { // the end, and then the next start
					_, err = g.next()
				}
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

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }
