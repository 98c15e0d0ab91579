//go:build unix

package solver

import (
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"codebreaker/game"
)

// processorTime is the clock of these benchmarks. It counts the collector's
// work too, and does not run while other programs have the core.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// plainKnuth is the baseline: it scores each guess against each code with two
// ANDs and two popcounts, and knows no symmetry. It stops at a guess that tells
// all the codes apart. The board must be 5 pegs of 8 colors.
func plainKnuth(b *codeSpace) strategy {
	type packed struct {
		places, colors uint64 // a bit for each place and color, and each color's count in unary
		code           code
	}
	pack := func(codes []code) (all []packed) {
		for _, c := range codes {
			p := packed{code: c}
			for place := range 5 {
				color := b.at(c, place)
				p.places |= 1 << (8*place + color)
				p.colors |= (1<<b.palette(c).count(color) - 1) << (5 * color)
			}
			all = append(all, p)
		}
		return all
	}
	everyGuess := pack(b.everyCode())
	return func(clues []clue, codes []code) (best code) {
		if len(clues) == 0 {
			return b.pack("11223")
		}
		secrets, least := pack(codes), int32(len(codes)+1)
		for _, guesses := range [][]packed{secrets, everyGuess} {
			for _, guess := range guesses {
				var parts [64]int32
				var worst int32
				for _, secret := range secrets {
					part := &parts[(8*bits.OnesCount64(guess.places&secret.places)+bits.OnesCount64(guess.colors&secret.colors))%64]
					*part++
					worst = max(worst, *part)
				}
				if worst < least {
					if best, least = guess.code, worst; worst == 1 {
						return best
					}
				}
			}
		}
		return best
	}
}

// BenchmarkKnuth builds Knuth's whole strategy for 5 pegs and 8 colors, with the
// baseline and with the search that hints use.
func BenchmarkKnuth(b *testing.B) {
	codeSpace := newCodeSpace(mind(5, 8))
	timed := func(s strategy) float64 {
		start := processorTime(b)
		if got, want := codeSpace.follow(s, nil, codeSpace.everyCode()), (result{183_775, 7}); got != want {
			b.Fatalf("got %+v, want %+v", got, want)
		}
		return (processorTime(b) - start).Seconds()
	}
	var baseline, solver float64
	for b.Loop() {
		baseline += timed(plainKnuth(codeSpace))
		solver += timed(codeSpace.greedy(knuth, "11223"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(baseline/float64(b.N), "baseline-s")
	b.ReportMetric(solver/float64(b.N), "solver-s")
	b.ReportMetric(baseline/solver, "times-faster")
}

// BenchmarkHint asks for a hint before every guess of whole games. In turn, the
// player follows the hints, guesses at random, and reorders one guess. An
// iteration is one game of each kind. A game ends when a single code is left,
// or after 20 guesses at random or twice as many reorderings as there are pegs.
func BenchmarkHint(b *testing.B) {
	for _, rules := range []game.Rules{
		game.Default(game.Mastermind), game.Default(game.Mild), mind(5, 8),
		mind(6, 8), mind(10, 10), mind(12, 15), noRepeats(12, 15), mild(10), mild(12),
	} {
		b.Run(name(rules), func(b *testing.B) {
			random := rand.New(rand.NewPCG(4, 16))
			var costs hintCosts
			for b.Loop() {
				secret := rules.Random(random)
				costs.play(b, rules, secret, nil)
				costs.play(b, rules, secret, randomRows(rules, random, secret, 20))
				costs.play(b, rules, secret, shuffledRows(rules, random, secret, 2*rules.Length))
			}
			slices.Sort(costs.milliseconds)
			n := len(costs.milliseconds)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(n), "hints")
			b.ReportMetric(costs.milliseconds[n/2], "median-ms")
			b.ReportMetric(costs.milliseconds[n*99/100], "p99-ms")
			b.ReportMetric(costs.milliseconds[n-1], "worst-ms")
			b.ReportMetric(float64(costs.mostBytes)/(1<<20), "worst-MiB")
		})
	}
}

type hintCosts struct {
	milliseconds []float64
	mostBytes    uint64 // allocated by one hint, which bounds what it holds
}

// play goes through the script's rows, or follows the hints if there are none.
func (c *hintCosts) play(b *testing.B, rules game.Rules, secret game.Code, script []game.Row) {
	var rows []game.Row
	for script == nil || len(rows) < len(script) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := processorTime(b)
		hint, err := NewPool().Hint(b.Context(), rules, rows)
		c.milliseconds = append(c.milliseconds, (processorTime(b)-start).Seconds()*1000)
		runtime.ReadMemStats(&after)
		c.mostBytes = max(c.mostBytes, after.TotalAlloc-before.TotalAlloc)
		switch {
		case err != nil:
			b.Fatalf("%v: %v", rows, err)
		case hint.Remaining == Count{Codes: 1, Exact: true}:
			return
		case script == nil:
			rows = append(rows, played(rules, secret, hint.Guess)...)
		default:
			rows = script[:len(rows)+1]
		}
	}
}
