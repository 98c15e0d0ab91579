package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"sync/atomic"
	"time"

	"codebreaker/game"
)

// largestBoard has the most codes that the rules allow.
var largestBoard = request{command: "mastermind --pegs 12 --colors 15 --guesses 99 --practice --json",
	ready: startEvent}

// hintAnswer also takes an error, which is how a full queue answers.
var hintAnswer = regexp.MustCompile(`"event":"(hint|error|invalid)"`)

var errNoHint = errors.New("no hint was given, so the solver was no load")

// runHints times keys twice: alone, and beside players who keep the
// solver's queue full. Then it times hints themselves.
func (b *bench) runHints() {
	s := b.start(product)
	defer s.stop()
	// Unranked, so that the hinters' comings and goings redraw nothing.
	typists := s.gather("typist", b.typists, request{"mastermind --practice --random", true, rankedBoard.ready})
	typists.settle(b.calm)
	alone := typists.typeKeys(b.keyRate, b.measure/2)

	counts, stopAsking := s.keepAsking(b.hinters, func(i int) string { return fmt.Sprint("hinter", i) }, b.calm)
	early := counts.given.Load()
	var beside typing
	spent := s.measure("hints", func() { beside = typists.typeKeys(b.keyRate, b.measure/2) })
	stopAsking()
	// A hint can outlast a short run, but errors in its place would be no load.
	if counts.refused.Load() > 0 && counts.given.Load() == early {
		b.must(errNoHint)
	}

	t := b.table("hints: %d players ask for hints at 12 pegs and 15 colors, while %d others press %d keys a second",
		b.hinters, b.typists, b.keyRate)
	t.row("", "alone", "beside them", "target")
	t.compare(keyMedian, alone.latencies.percentile(50), beside.latencies.percentile(50), 2, "alone")
	t.row(keyP99, alone.latencies.percentile(99), beside.latencies.percentile(99), "")
	t.row("Server CPU (% of a core)", "-", spent.coreShare(), "")
	t.row("Hints given, and refused", "-", fmt.Sprintf("%d, %d", counts.given.Load()-early, counts.refused.Load()), "")
	t.print()
	s.stop()
	b.runFairHints()
}

type hintCounts struct{ given, refused atomic.Int64 }

// keepAsking has so many connections ask for hints until stop is called. It polls
// for the first hint before it returns, as nothing else shows the solver at work.
func (s *server) keepAsking(
	connections int, name func(int) string, poll time.Duration,
) (counts *hintCounts, stop func()) {
	counts = new(hintCounts)
	ctx, cancel := context.WithCancel(s.ctx)
	wait := s.spawn(connections, func(i int) {
		for ctx.Err() == nil {
			s.askForHints(ctx, name(i), counts)
		}
	})
	for giveUp := time.Now().Add(patience); counts.given.Load() == 0; s.sleep(poll) {
		if time.Now().After(giveUp) {
			s.must(errNoHint)
		}
	}
	return counts, func() {
		cancel()
		wait()
	}
}

// askForHints plays the start of one game. Random guesses make each position a
// new one, and leave so many codes that the solver spends its whole budget.
func (s *server) askForHints(ctx context.Context, name string, counts *hintCounts) {
	const turns = 8
	c := s.connect(name, largestBoard)
	defer c.close()
	defer context.AfterFunc(ctx, c.close)()
	rules := game.Rules{Variant: defaultRules.Variant, Length: 12, Symbols: 15}
	for turn := 0; turn < turns && ctx.Err() == nil; turn++ {
		guess := make([]byte, rules.Length)
		for i := range guess {
			guess[i] = rules.Alphabet()[rand.N(rules.Symbols)]
		}
		c.send(string(guess) + "\n/hint\n")
		answer, _, err := c.await(hintAnswer)
		switch {
		case ctx.Err() != nil:
		case err != nil:
			s.must(err)
		case answer[1] == "hint":
			counts.given.Add(1)
		default:
			counts.refused.Add(1)
		}
	}
}
