package main

import (
	"math/rand/v2"
	"sync"
	"time"
)

// typing is what came of a stream of keys.
type typing struct {
	latencies timings // from writing a key to the first byte of its reply
	lateness  timings // from a key's time in the schedule to writing it
	bytes     float64 // of output, for each key
}

// typeKeys presses keys on one board after another, at the times of a Poisson
// process. The loop is open: a slow reply holds back no other client's key.
// Each board gets three pegs and then three Backspaces, so every key changes
// the screen and none plays a guess.
func (all crowd) typeKeys(rate int, length time.Duration) (result typing) {
	const keys = "123\x7f\x7f\x7f"
	var (
		schedule = rand.New(rand.NewPCG(1, 2))
		replies  sync.WaitGroup
		mu       sync.Mutex
		turns    = make([]sync.Mutex, len(all))
		before   = all.received()
		began    = time.Now()
	)
	for i, due := 0, began; due.Sub(began) < length; i++ {
		all[0].sleep(time.Until(due))
		c, turn, scheduled := all[i%len(all)], &turns[i%len(all)], due
		replies.Go(func() {
			late := time.Since(scheduled)
			// A wait for this client's last reply counts as latency too.
			var waited time.Duration
			if !turn.TryLock() {
				turn.Lock()
				waited = time.Since(scheduled) - late
			}
			defer turn.Unlock()
			key := keys[c.typed%len(keys)]
			c.typed++
			_, took := c.ask(string(key), anything)
			mu.Lock()
			defer mu.Unlock()
			result.latencies = append(result.latencies, waited+took)
			result.lateness = append(result.lateness, late)
		})
		due = due.Add(time.Duration(schedule.ExpFloat64() * float64(time.Second) / float64(rate)))
	}
	all[0].wait(&replies)
	result.bytes = (all.received().bytes - before.bytes) / float64(len(result.latencies))
	return result
}
