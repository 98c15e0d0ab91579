//go:build unix

package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"

	"codebreaker/game"
)

// processorMilliseconds does not run while other programs have the core.
func processorMilliseconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

// BenchmarkGenerate gives the table of levels. The clues are logged as their
// lowest, 10th percentile, median, 90th percentile and highest.
func BenchmarkGenerate(b *testing.B) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		for level := 1; level <= Levels; level++ {
			b.Run(fmt.Sprint(v, "/", level), func(b *testing.B) {
				var times []float64
				var clues []int
				for b.Loop() {
					start := processorMilliseconds(b)
					p := generate(b, rules, level, len(times))
					times = append(times, processorMilliseconds(b)-start)
					if p.Level != level {
						b.Fatalf("got %+v", p)
					}
					clues = append(clues, len(p.Clues))
				}
				n := len(times)
				slices.Sort(clues)
				b.Log("clues", clues[0], clues[n/10], clues[n/2], clues[n*9/10], clues[n-1])
				slices.Sort(times)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(times[n/2], "median-ms")
				b.ReportMetric(times[n*99/100], "p99-ms")
			})
		}
	}
}

// BenchmarkEveryBoard asks each accepted board for every level, with the default
// limit and with one so low that most searches use their whole budget.
func BenchmarkEveryBoard(b *testing.B) {
	for _, limit := range []int{10, 2} {
		b.Run(fmt.Sprint("limit=", limit), func(b *testing.B) {
			var worst, asked, reached, refused float64
			for source := rand.NewPCG(1, 1); b.Loop(); {
				for _, rules := range acceptedBoards() {
					rules.Limit = limit
					for level := 1; level <= Levels; level++ {
						start := processorMilliseconds(b)
						p, err := Generate(b.Context(), rules, level, source)
						worst, asked = max(worst, processorMilliseconds(b)-start), asked+1
						if err != nil {
							refused++
						} else if p.Level == level {
							reached++
						}
					}
				}
			}
			b.ReportMetric(worst, "worst-ms")
			b.ReportMetric(asked/Levels/float64(b.N), "boards")
			b.ReportMetric(100*reached/asked, "%reached")
			b.ReportMetric(100*refused/asked, "%refused")
		})
	}
}

// BenchmarkStepHint compares the dearest hint with making its puzzle. Steps are made
// with the puzzle, so a hint takes work only when a kept puzzle is opened again.
func BenchmarkStepHint(b *testing.B) {
	for _, v := range game.Variants() {
		for level := 1; level <= Levels; level++ {
			b.Run(fmt.Sprint(v, "/", level), func(b *testing.B) {
				var making, hinting float64
				for seed := 0; b.Loop(); seed++ {
					start := processorMilliseconds(b)
					p := generate(b, game.Default(v), level, seed)
					made := processorMilliseconds(b)
					if _, ok := Restore(p.Rules, p.Level, guessesOf(p), p.Answer); !ok {
						b.Fatalf("%+v has no steps", p)
					}
					making, hinting = making+made-start, hinting+processorMilliseconds(b)-made
				}
				b.ReportMetric(hinting/making, "hint/making")
				if b.N >= 50 && hinting > making {
					b.Errorf("hints took %.1f ms, and making the puzzles %.1f ms", hinting, making)
				}
			})
		}
	}
}
