package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"codebreaker/hostkeys"
)

const (
	// bystanderPace is the mean time between the bystander's guesses.
	bystanderPace = 20 * time.Millisecond
	gamesInRun    = 1000
	timingsPrefix = "timings:"
)

var pinsField = regexp.MustCompile(`"black":(\d),"white":(\d)`)

// startBystander has one player guess on s until the child is stopped. The player has a process
// of its own, or its guesses would also wait for the goroutines of the driver's hundreds of clients.
func (s *server) startBystander() *server {
	child := &server{trial: s.trial, role: bystander, dir: filepath.Join(s.dir, bystander)}
	s.must(os.Mkdir(child.dir, 0o700))
	child.launch([]string{s.address})
	child.answers.Buffer(nil, 16*mib)
	return child
}

// takeTimings returns the bystander's guesses since the last call, with the one that is under way.
func (s *server) takeTimings() (guesses timings) {
	fmt.Fprintln(s.orders)
	s.must(json.Unmarshal([]byte(s.await(timingsPrefix)), &guesses))
	return guesses
}

// playBystander is the child's side of both. It returns only after a failure.
func playBystander(address string) error {
	asked := make(chan struct{}, 1)
	go func() {
		for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
			asked <- struct{}{}
		}
		os.Exit(1) // so that it does not outlive the driver
	}()
	return new(bench).try(context.Background(), func(b *bench) {
		keys, err := hostkeys.Load(filepath.Join("..", hostKeysDir))
		b.must(err)
		s := &server{trial: b.trial, address: address, hostKey: keys[0].PublicKey()}
		var guesses timings
		for {
			s.playRun(func(took time.Duration) {
				if guesses = append(guesses, took); len(asked) > 0 {
					<-asked
					fmt.Print(timingsPrefix)
					b.must(json.NewEncoder(os.Stdout).Encode(guesses))
					guesses = nil
				}
			})
		}
	})
}

// playRun plays ranked games in one session. Each guess is timed from its place in a schedule
// that no slow reply shifts, and that has no gap between games, so every stall shows in full.
func (s *server) playRun(note func(took time.Duration)) {
	c := s.connect(bystander, request{command: fmt.Sprint(soloCommand, " --games ", gamesInRun), ready: startEvent})
	defer c.close()
	c.mayEnd.Store(true)
	due := time.Now()
	for range gamesInRun {
		fitting := everyCode()
		for range defaultRules.Limit {
			guess := fitting.pick()
			due = due.Add(bystanderPace/2 + rand.N(bystanderPace))
			c.sleep(time.Until(due))
			c.send(string(guess) + "\n")
			groups, at := c.expect(pinsField)
			note(at.Sub(due))
			if feedbackOf(groups).Black == defaultRules.Length {
				break
			}
			fitting = fitting.after(guess, feedbackOf(groups))
		}
	}
}
