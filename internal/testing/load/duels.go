package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"codebreaker/game"
)

const soloCommand, duelCommand = "mastermind --json", "duel --json"

// turns is how often each way of playing gets a share of the time.
const turns = 2

// keptOpen holds a connection, on which each game is a session of its own.
var keptOpen = request{"mild --random --json", false, regexp.MustCompile(`"start"`)}

// contest is what a crowd's games under one command add up to.
type contest struct {
	mu             sync.Mutex
	guesses, waits timings
	seats          map[string][]string // who was told of each duel between people
	cpu            float64             // seconds
}

// runDuels has a crowd play duel after duel, taking turns with the same crowd
// playing ranked games alone at the same pace.
func (b *bench) runDuels(ctx context.Context) error {
	s, err := b.start(ctx, product)
	if err != nil {
		return err
	}
	defer s.stop()
	all, err := s.gather("duelist", b.duelists, keptOpen)
	if err != nil {
		return err
	}
	solo, duels := &contest{}, &contest{seats: map[string][]string{}}
	for range turns {
		if err := b.playTurn(s, all, soloCommand, solo); err != nil {
			return err
		}
		if err := b.playTurn(s, all, duelCommand, duels); err != nil {
			return err
		}
	}
	for room, names := range duels.seats {
		if len(names) != 2 || names[0] == names[1] {
			return fmt.Errorf("duel %s was played by %v", room, names)
		}
	}

	t := b.table("duels: %d players, who guess every %s, for %d turns of %s each way", b.duelists, b.guessEvery, turns, b.measure/turns)
	compare := func(what string, of func(*contest) float64) { t.row(what, of(duels), of(solo), of(duels)/of(solo)) }
	t.row("", "In duels", "Alone", "Ratio")
	compare("Guesses", func(c *contest) float64 { return float64(len(c.guesses)) })
	compare("Guess to feedback, median (ms)", func(c *contest) float64 { return c.guesses.percentile(50) })
	compare("Guess to feedback, p99 (ms)", func(c *contest) float64 { return c.guesses.percentile(99) })
	compare("Command to board, median (ms)", func(c *contest) float64 { return c.waits.percentile(50) })
	compare("Command to board, p99 (ms)", func(c *contest) float64 { return c.waits.percentile(99) })
	compare("Server CPU for each guess, all told (ms)", func(c *contest) float64 { return 1000 * c.cpu / float64(len(c.guesses)) })
	t.row("Duels", len(duels.seats), "", "", "met: no error, and each was played to its end by two different players")
	return t.Flush()
}

// playTurn lets the games that are under way at the end run their course.
func (b *bench) playTurn(s *server, all crowd, command string, sum *contest) error {
	before, end := s.usage(), time.Now().Add(b.measure/turns)
	endProfile := s.profile("duels-" + strings.Fields(command)[0])
	var playing errgroup.Group
	for _, c := range all {
		playing.Go(func() (err error) {
			for err = sleep(s.ctx, rand.N(b.guessEvery)); err == nil && time.Now().Before(end); {
				err = c.playJSON(command, b.guessEvery, end, sum)
			}
			return err
		})
	}
	err := playing.Wait()
	endProfile()
	after := s.usage()
	sum.cpu += after.coreShare(before) / 100 * after.at.Sub(before.at).Seconds()
	return cmp.Or(err, s.err())
}

// playJSON plays one game with random guesses that fit. Whoever is still waiting
// for a partner at the end takes the computer.
func (c *client) playJSON(command string, guessEvery time.Duration, end time.Time, sum *contest) error {
	asked := time.Now()
	session, err := c.conn.NewSession()
	if err != nil {
		return err
	}
	defer session.Close()
	input, inputErr := session.StdinPipe()
	output, outputErr := session.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr, session.Start(command)); err != nil {
		return err
	}
	defer time.AfterFunc(time.Until(end)+patience+time.Duration(defaultRules.Limit)*guessEvery, func() { session.Close() }).Stop()
	send := func(line string) { _, _ = io.WriteString(input, line+"\n") } // a failure ends the output too
	settle := time.AfterFunc(time.Until(end)+guessEvery, func() { send("/computer easy") })
	defer settle.Stop()

	fitting, last := everyCode(), ""
	var due time.Time
	for events := json.NewDecoder(output); events.More(); {
		var e struct {
			Event, Room, Message string
			Guess                game.Code
			game.Feedback
			Left    int `json:"guesses_left"`
			Players []struct{ Computer bool }
		}
		if err := events.Decode(&e); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		switch last = e.Event; e.Event {
		case "error":
			return fmt.Errorf("%s: %s", c.name, e.Message)
		case "room":
			if !e.Players[0].Computer && !e.Players[1].Computer {
				sum.add(func() { sum.seats[e.Room] = append(sum.seats[e.Room], c.name) })
			}
			continue
		case "start":
			settle.Stop()
			due = time.Now()
			sum.add(func() { sum.waits = append(sum.waits, due.Sub(asked)) })
		case "feedback":
			took := time.Since(due)
			sum.add(func() { sum.guesses = append(sum.guesses, took) })
			fitting = slices.DeleteFunc(slices.Clone(fitting), func(code game.Code) bool { return defaultRules.Score(code, e.Guess) != e.Feedback })
			if e.Black == defaultRules.Length || e.Left == 0 {
				continue
			}
		default:
			continue
		}
		if len(fitting) == 0 {
			return fmt.Errorf("%s: no code fits the feedback", c.name)
		}
		// Events must be read meanwhile, or the partner's would count as latency.
		guess := fitting[rand.N(len(fitting))]
		due = due.Add(guessEvery/2 + rand.N(guessEvery))
		time.AfterFunc(time.Until(due), func() { send(string(guess)) })
	}
	if last != "end" && last != "results" {
		return fmt.Errorf("%s: %q stopped after the event %q", c.name, command, last)
	}
	return nil
}

func (sum *contest) add(change func()) {
	sum.mu.Lock()
	defer sum.mu.Unlock()
	change()
}
