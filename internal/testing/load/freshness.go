package main

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

// The age of the rows on onlookers' leaderboards is measured on the top row. Its
// player is the only one past the provisional games, and takes a new name now
// and then: eight times the next capital, so that every cell is written.

const (
	renameEvery = 2500 * time.Millisecond
	mostRenames = 25
	sampled     = 200
)

var topName = regexp.MustCompile(`[A-Z]{7}([A-Z])`)

// addTopPlayer plays ten games under the name "top".
func (s *server) addTopPlayer() {
	c := s.connect("top", rankedBoard)
	defer c.close()
	for range 10 {
		c.play(atOnce)
		c.ask("n", openRow)
	}
}

// timeRenames returns, for each rename and each of some onlookers, the time until
// that name or a later one was on their screen.
func (s *server) timeRenames(onlookers crowd, during time.Duration) (ages timings) {
	renames := max(1, min(int(during/renameEvery)-1, mostRenames))
	renamed, seen := make([]time.Time, renames), make([][]time.Time, min(len(onlookers), sampled))
	var watching sync.WaitGroup
	for i := range seen {
		c := onlookers[i*len(onlookers)/len(seen)]
		c.forget()
		watching.Go(func() {
			for len(seen[i]) < renames {
				groups, at := c.expect(topName)
				c.forget()
				for len(seen[i]) <= int(groups[1][0]-'A') {
					seen[i] = append(seen[i], at)
				}
			}
		})
	}
	for n := range renamed {
		c := s.connect("top", request{"mastermind --random --json", false, anything})
		renamed[n] = time.Now()
		c.run("name "+strings.Repeat(string(rune('A'+n)), 8), "")
		c.close()
		if n < renames-1 {
			s.sleep(time.Until(renamed[n].Add(renameEvery)))
		}
	}
	s.wait(&watching)
	for _, times := range seen {
		for n, at := range times {
			ages = append(ages, at.Sub(renamed[n]))
		}
	}
	return ages
}
