package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

// BenchmarkGames has the bot play 200 games through OpenSSH with --games, and
// then some with a process for each.
func BenchmarkGames(b *testing.B) {
	const inARun, oneByOne = 200, 20
	server, key := apptest.Start(b, apptest.Options{}), apptest.NewKey()
	timed := func(command string, wins int) time.Duration {
		var report strings.Builder
		ssh := server.OpenSSH(key, []string{"-l", "author"}, command)
		began := time.Now()
		if err := play(ssh, &report); err != nil || strings.Count(report.String(), "won after") != wins {
			b.Fatalf("%s: %v, with %q", command, err, report.String())
		}
		return time.Since(began)
	}
	var run, single time.Duration
	for b.Loop() {
		run += timed(fmt.Sprint("mastermind --json --games ", inARun), inARun)
		for range oneByOne {
			single += timed("mastermind --json", 1)
		}
	}
	runRate, singleRate := float64(b.N*inARun)/run.Seconds(), float64(b.N*oneByOne)/single.Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(runRate, "run-games/s")
	b.ReportMetric(singleRate, "single-games/s")
	b.ReportMetric(runRate/singleRate, "ratio")
}
