package durability

import (
	"flag"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
)

var (
	baseline = flag.String("baseline", "", "for BenchmarkSkillCost, the absolute path of a build that stores no adjusted guesses")
	oldGames = flag.Int("old-games", 1_000_000, "for BenchmarkUpgrade, the games of version 1; each player has 50")
)

// BenchmarkSkillCost is BenchmarkGuesses over SSH, in turns on this build and on
// another. Of the default rules, Master Mild's are the dearer to adjust.
func BenchmarkSkillCost(b *testing.B) {
	if *baseline == "" {
		b.Skip("it needs -baseline")
	}
	var servers [2]*apptest.Server
	var crowds [2][]guesser
	for i, program := range []string{*baseline, ""} {
		servers[i] = apptest.StartBinary(b, apptest.Options{Program: program, Flags: []string{"--log-level", "warn"}})
		crowds[i] = gather(servers[i])
		rush(b, crowds[i]) // stores the players
	}
	var ratios []float64
	var seconds, cpu [2]float64
	for b.Loop() {
		var took [2]float64
		for turn := range 2 {
			i := (turn + len(ratios)) % 2
			before := cpuSeconds(b, servers[i])
			took[i] = rush(b, crowds[i]).Seconds()
			seconds[i], cpu[i] = seconds[i]+took[i], cpu[i]+cpuSeconds(b, servers[i])-before
		}
		ratios = append(ratios, took[0]/took[1])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(ratios)*guessesInARush)/seconds[1], "guesses/s")
	b.ReportMetric(median(ratios), "guesses/baseline")
	b.ReportMetric(cpu[1]/cpu[0], "cpu/baseline")
}

func cpuSeconds(b *testing.B, server *apptest.Server) float64 {
	process, err := procfs.NewProc(server.PID)
	must(b, err)
	stat, err := process.Stat()
	must(b, err)
	return stat.CPUTime()
}

// timeGame plays a ranked game out, and returns the milliseconds of each guess.
// The last one's include the end event.
func timeGame(b *testing.B, client *apptest.Client, command string, guesses []string) (millis []float64) {
	g, err := startGame(client, command)
	must(b, err)
	defer g.Close()
	for _, guess := range guesses {
		began := time.Now()
		reply, err := g.send(guess)
		if err == nil && reply.GuessesLeft == 0 {
			reply, err = g.next()
		}
		if err == io.EOF || reply.Event == "end" && len(millis) < len(guesses)-1 { //nolint:errorlint // the decoder returns it bare
			return nil // won by chance
		}
		must(b, err)
		millis = append(millis, time.Since(began).Seconds()*1000)
	}
	return millis
}

// BenchmarkLastGuess compares medians on the largest board that has luck taken out.
func BenchmarkLastGuess(b *testing.B) {
	client := apptest.StartBinary(b, apptest.Options{Flags: []string{"--log-level", "warn"}}).Player("alice")
	var others, last []float64
	for b.Loop() {
		millis := timeGame(b, client, "mastermind --pegs 5 --colors 8 --guesses 6", strings.Fields("11223 44556 12345 77881 35786 24618"))
		if len(millis) > 0 {
			others, last = append(others, millis[:5]...), append(last, millis[5])
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(others), "others-ms")
	b.ReportMetric(median(last), "last-ms")
	b.ReportMetric(median(last)/median(others), "last/others")
}

// BenchmarkUpgrade times the first start on a large database of format 1.
func BenchmarkUpgrade(b *testing.B) {
	for b.Loop() {
		dir := oldServer(b, population{players: *oldGames / 50, games: 50})
		began := time.Now()
		upgraded, err := store.Open(b.Context(), store.Config{Location: "sqlite", File: filepath.Join(dir, databaseFile)})
		must(b, err)
		b.ReportMetric(time.Since(began).Seconds(), "upgrade-s")
		must(b, upgraded.Close())
	}
	b.ReportMetric(0, "ns/op")
}
