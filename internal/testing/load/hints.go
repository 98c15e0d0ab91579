package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"codebreaker/game"
)

// largestBoard has the most codes that the rules allow.
var largestBoard = request{command: "mastermind --pegs 12 --colors 15 --guesses 99 --practice --json", ready: startEvent}

// hintAnswer also takes an error, which is how a full queue answers.
var hintAnswer = regexp.MustCompile(`"event":"(hint|error|invalid)"`)

// runHints times keys twice: alone, and beside players who keep the
// solver's queue full. Then it times hints themselves.
func (b *bench) runHints(ctx context.Context) error {
	s, err := b.start(ctx, product)
	if err != nil {
		return err
	}
	defer s.stop()
	// Unranked, so that the hinters' comings and goings redraw nothing.
	typists, err := s.gather("typist", b.typists, request{"mastermind --practice --random", true, rankedBoard.ready})
	if err != nil {
		return err
	}
	if err := typists.settle(b.calm); err != nil {
		return err
	}
	alone, err := typists.typeKeys(b.keyRate, b.measure/2)
	if err != nil {
		return err
	}

	var counts hintCounts
	asking, stopAsking := context.WithCancel(s.ctx)
	defer stopAsking()
	hinting, asking := errgroup.WithContext(asking)
	for i := range b.hinters {
		hinting.Go(func() (err error) {
			for err == nil && asking.Err() == nil {
				err = s.askForHints(asking, fmt.Sprint("hinter", i), &counts)
			}
			return err
		})
	}
	// Until a hint has come, nothing shows that the solver is at work.
	for giveUp := time.Now().Add(patience); counts.given.Load() == 0 && time.Now().Before(giveUp); {
		if sleep(asking, b.calm) != nil {
			break // reported below
		}
	}
	early := counts.given.Load()
	before, endProfile := s.usage(), s.profile("hints")
	beside, err := typists.typeKeys(b.keyRate, b.measure/2)
	endProfile()
	after := s.usage()
	stopAsking()
	if err := errors.Join(err, hinting.Wait(), s.err()); err != nil {
		return err
	}
	// A hint can outlast a short run, but errors in its place would be no load.
	if counts.given.Load() == 0 || counts.refused.Load() > 0 && counts.given.Load() == early {
		return errors.New("no hint was given, so the solver was no load")
	}

	t := b.table("hints: %d players ask for hints at 12 pegs and 15 colors, while %d others press %d keys a second", b.hinters, b.typists, b.keyRate)
	t.row("", "alone", "beside them", "target")
	median, busyMedian := alone.latencies.percentile(50), beside.latencies.percentile(50)
	t.row("Key to reply, median (ms)", median, busyMedian, verdict(busyMedian/median, 2, " x alone"))
	t.row("Key to reply, p99 (ms)", alone.latencies.percentile(99), beside.latencies.percentile(99), "")
	t.row("Server CPU (% of a core)", "-", after.coreShare(before), "")
	t.row("Hints given, and refused", "-", fmt.Sprintf("%d, %d", counts.given.Load()-early, counts.refused.Load()), "")
	if err := t.Flush(); err != nil {
		return err
	}
	s.stop()
	return b.runFairHints(ctx)
}

type hintCounts struct{ given, refused atomic.Int64 }

// askForHints plays the start of one game. Random guesses make each position a
// new one, and leave so many codes that the solver spends its whole budget.
func (s *server) askForHints(ctx context.Context, name string, counts *hintCounts) error {
	const turns = 8
	c, err := s.connect(name, largestBoard)
	if err != nil {
		return err
	}
	defer c.close()
	defer context.AfterFunc(ctx, c.close)()
	rules := game.Rules{Variant: defaultRules.Variant, Length: 12, Symbols: 15}
	for turn := 0; turn < turns && ctx.Err() == nil; turn++ {
		guess := make([]byte, rules.Length)
		for i := range guess {
			guess[i] = rules.Alphabet()[rand.N(rules.Symbols)]
		}
		answer, _, err := c.ask(string(guess)+"\n/hint\n", hintAnswer)
		switch {
		case ctx.Err() != nil:
		case err != nil:
			return err
		case answer[1] == "hint":
			counts.given.Add(1)
		default:
			counts.refused.Add(1)
		}
	}
	return nil
}
