package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"codebreaker/game"
)

// The baseline is the same bots in ordinary assignments.
const smallClass, fewRounds = 30, 10

// The last standings are long enough to push the last feedback out of what a client keeps.
var feedbackOrStandings = regexp.MustCompile(`"black":(\d),"white":(\d)|"played"`)

// classCost is what the bots' guesses took, in all.
type classCost struct {
	guesses, cpu, bytes float64
	latencies           timings
}

// runClass has a class of bots play an assignment as fast as they can, between
// two runs of the baseline, and then times its results.
func (b *bench) runClass(ctx context.Context) error {
	s, err := b.start(ctx, product)
	if err != nil {
		return err
	}
	defer s.stop()
	var small, large classCost
	if _, err := b.playClasses(s, &small, "early", smallClass, fewRounds); err != nil {
		return err
	}
	endProfile := s.profile("class")
	room, err := b.playClasses(s, &large, "large", b.pupils, b.rounds)
	endProfile()
	if err != nil {
		return err
	}
	if _, err := b.playClasses(s, &small, "late", smallClass, fewRounds); err != nil {
		return err
	}

	t := b.table("class: %d bots play an assignment without a pause", b.pupils)
	t.row("for each guess", fmt.Sprintf("one room, %d rounds", b.rounds), fmt.Sprintf("rooms of %d, %d rounds", smallClass, fewRounds), "target")
	cpu, baseline := large.cpu/large.guesses, small.cpu/small.guesses
	t.row("server CPU (ms)", cpu, baseline, verdict(cpu/baseline, 2, " x"))
	t.row("bytes to its bot", large.bytes/large.guesses, small.bytes/small.guesses)
	t.row("median wait (ms)", large.latencies.percentile(50), small.latencies.percentile(50))
	if err := t.Flush(); err != nil {
		return err
	}
	return b.timeResults(s, room)
}

// playClasses puts the bots in assignments of a size, and returns the last one's code.
func (b *bench) playClasses(s *server, cost *classCost, name string, size, rounds int) (room string, err error) {
	var bots crowd
	for len(bots) < b.pupils {
		teacher, err := s.connect(fmt.Sprint(name, len(bots)), request{command: "mastermind --json", ready: startEvent})
		if err != nil {
			return "", err
		}
		made, err := teacher.output(fmt.Sprint("assignment --json --rounds ", rounds))
		teacher.close()
		if err != nil {
			return "", err
		}
		room = string(roomEvent.FindSubmatch(made)[1])
		class, err := s.gather(fmt.Sprint("bot", len(bots), "-"), min(size, b.pupils-len(bots)), request{command: "join --json " + room, ready: startEvent})
		if err != nil {
			return "", err
		}
		bots = append(bots, class...)
	}
	var playing errgroup.Group
	latencies, before := make([]timings, len(bots)), s.usage()
	for i, bot := range bots {
		bot.allowEnd()
		playing.Go(func() (err error) {
			latencies[i], err = bot.playRounds(rounds)
			return err
		})
	}
	err = playing.Wait()
	cost.cpu, cost.bytes = cost.cpu+milliseconds(s.usage().cpu-before.cpu), cost.bytes+bots.received().bytes
	cost.latencies = append(cost.latencies, slices.Concat(latencies...)...)
	cost.guesses = float64(len(cost.latencies))
	return room, err
}

// playRounds makes random guesses that fit, and reads on to the end of the session.
func (c *client) playRounds(rounds int) (latencies timings, err error) {
	for round := 1; round <= rounds; round++ {
		if _, _, err := c.expect(startEvent); err != nil {
			return nil, err
		}
		fitting := slices.Clone(everyCode())
		for range defaultRules.Limit {
			guess := fitting[rand.N(len(fitting))]
			groups, took, err := c.ask(string(guess)+"\n", feedbackOrStandings)
			if err != nil {
				return nil, err
			}
			if latencies = append(latencies, took); groups[1] == "" || groups[1] == "4" {
				break
			}
			feedback := game.Feedback{Black: int(groups[1][0] - '0'), White: int(groups[2][0] - '0')}
			fitting = slices.DeleteFunc(fitting, func(code game.Code) bool { return defaultRules.Score(code, guess) != feedback })
		}
	}
	for range c.news {
		c.forget()
	}
	return latencies, nil
}

// timeResults asks with nobody in the room, so that all is read from the store,
// and again while it is watched.
func (b *bench) timeResults(s *server, room string) error {
	teacher, err := s.connect("large0", request{command: "mastermind --json", ready: startEvent})
	if err != nil {
		return err
	}
	defer teacher.close()
	t := b.table("class: its results; the slowest of 3 (ms)")
	t.row("", "results", "--detail --csv", "target for results")
	for _, state := range []string{"cold", "watched"} {
		if state == "watched" {
			watcher, err := s.connect("watcher", request{command: "watch --json " + room, ready: anything})
			if err != nil {
				return err
			}
			defer watcher.close()
		}
		var plain, detail timings
		for range 3 {
			began := time.Now()
			standings, err := teacher.output("results --json " + room)
			plain = append(plain, time.Since(began))
			if done := bytes.Count(standings, fmt.Appendf(nil, `"played":%d}`, b.rounds)); err != nil || done != b.pupils {
				return errors.Join(err, fmt.Errorf("%d bots have every round, of %d", done, b.pupils))
			}
			began = time.Now()
			rows, err := teacher.output("results --detail --csv " + room)
			detail = append(detail, time.Since(began))
			if count := bytes.Count(rows, []byte("\n")) - 1; err != nil || count != b.pupils*b.rounds {
				return errors.Join(err, fmt.Errorf("the detail has %d rows, want %d", count, b.pupils*b.rounds))
			}
		}
		t.row(state, plain.percentile(100), detail.percentile(100), verdict(plain.percentile(100), 1000, " ms"))
	}
	return t.Flush()
}

// output runs a command that prints and exits, beside the client's own session.
func (c *client) output(command string) ([]byte, error) {
	session, err := c.conn.NewSession()
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return session.Output(command)
}
