package durability

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"codebreaker/internal/testing/apptest"
)

var (
	baseline = flag.String("baseline", "", "for BenchmarkSkillCost, the absolute path of a build that stores no adjusted guesses")
	oldGames = flag.Int("old-games", 1_000_000, "for BenchmarkBackfill, the games of version 1; each player has 50")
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

// BenchmarkBackfill upgrades a large server. One player guesses on it, and in
// turns on a server with nothing to do, until the skill board is ready and for
// 20 s of the work that follows.
func BenchmarkBackfill(b *testing.B) {
	for b.Loop() {
		dir := oldServer(b, population{players: *oldGames / 50, games: 50})
		idle := apptest.StartBinary(b, apptest.Options{}).Player("alice")
		began := time.Now()
		server := apptest.StartBinary(b, apptest.Options{DataDir: dir})
		b.ReportMetric(time.Since(began).Seconds(), "start-s")
		busy := server.Player("newcomer")

		var millis [2][]float64
		play := func() {
			for i, client := range []*apptest.Client{idle, busy} {
				millis[i] = append(millis[i], timeGame(b, client, "mild --random --guesses 3", []string{"0123", "4567", "8901"})...)
			}
			time.Sleep(100 * time.Millisecond)
		}
		for busy.Run("top --skill", "").Status != 0 {
			play()
		}
		b.ReportMetric(time.Since(began).Seconds(), "skill-board-s")
		b.ReportMetric(cpuSeconds(b, server), "skill-board-cpu-s")

		_, count := peek(b, dir)
		began = time.Now()
		left := count(unfilledGames)
		for time.Since(began) < 20*time.Second && !strings.Contains(server.Log.String(), "back-fill finished") {
			play()
		}
		took := time.Since(began)
		b.ReportMetric(float64(left-count(unfilledGames))/took.Seconds(), "then-games/s")
		for i, name := range []string{"idle", "busy"} {
			slices.Sort(millis[i])
			for _, percentile := range []int{50, 99} {
				b.ReportMetric(millis[i][len(millis[i])*percentile/100], fmt.Sprintf("%s-p%d-ms", name, percentile))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
}
