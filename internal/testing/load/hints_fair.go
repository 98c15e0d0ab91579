package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"golang.org/x/sync/errgroup"
)

var feedbackEvent = regexp.MustCompile(`"event":"feedback"`)

// runFairHints times one player's hint by turns alone, and beside another player
// at the same address who asks from many connections.
func (b *bench) runFairHints(ctx context.Context) error {
	s, err := b.start(ctx, product)
	if err != nil {
		return err
	}
	defer s.stop()
	var alone, beside timings
	for began := time.Now(); len(alone) == 0 || time.Since(began) < b.measure; {
		if err := sleep(ctx, b.calm); err != nil { // the solver earns its burst back
			return err
		}
		took, err := s.timeHint()
		if err != nil {
			return err
		}
		alone = append(alone, took)
		if took, err = b.timeHintBesideGreed(s); err != nil {
			return err
		}
		beside = append(beside, took)
	}
	t := b.table("hints: one player's hint, while another asks from %d connections (%d of each)", b.hinters, len(alone))
	t.row("", "alone", "beside them", "target")
	median, busyMedian := alone.percentile(50), beside.percentile(50)
	t.row("Hint, median (ms)", median, busyMedian, verdict(busyMedian/median, 4, " x alone"))
	t.row("Hint, worst (ms)", alone.percentile(100), beside.percentile(100), "")
	return t.Flush()
}

func (b *bench) timeHintBesideGreed(s *server) (took time.Duration, err error) {
	asking, stopAsking := context.WithCancel(s.ctx)
	defer stopAsking()
	greed, asking := errgroup.WithContext(asking)
	var counts hintCounts
	for range b.hinters {
		greed.Go(func() (err error) {
			for err == nil && asking.Err() == nil {
				err = s.askForHints(asking, "greedy", &counts)
			}
			return err
		})
	}
	// By its first hint and a while more, the queue is full and the burst spent.
	for counts.given.Load() == 0 && err == nil {
		err = sleep(asking, b.calm/10)
	}
	if err == nil {
		err = sleep(asking, b.calm)
	}
	if err == nil {
		took, err = s.timeHint()
	}
	stopAsking()
	return took, errors.Join(err, greed.Wait(), s.err())
}

// timeHint asks for a hint in the same position every time.
func (s *server) timeHint() (time.Duration, error) {
	c, err := s.connect("modest", request{command: largestBoard.command + " --secret 3f1a77c2e915", ready: startEvent})
	if err != nil {
		return 0, err
	}
	defer c.close()
	if _, _, err := c.ask("112233445566\n", feedbackEvent); err != nil {
		return 0, err
	}
	answer, took, err := c.ask("/hint\n", hintAnswer)
	if err == nil && answer[1] != "hint" {
		err = fmt.Errorf("a player with one connection got %s for a hint", answer[1])
	}
	return took, err
}
