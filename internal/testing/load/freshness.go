package main

import (
	"regexp"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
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
func (s *server) addTopPlayer() error {
	c, err := s.connect("top", rankedBoard)
	if err != nil {
		return err
	}
	defer c.close()
	for range 10 {
		if _, err := c.play(func() (time.Time, bool) { return time.Now(), true }); err != nil {
			return err
		}
		if _, _, err := c.ask("p", openRow); err != nil {
			return err
		}
	}
	return nil
}

// timeRenames returns, for each rename and each of some onlookers, the time until
// that name or a later one was on their screen.
func (onlookers crowd) timeRenames(during time.Duration) (timings, error) {
	s, renames := onlookers[0].server, max(1, min(int(during/renameEvery)-1, mostRenames))
	renamed, seen := make([]time.Time, renames), make([][]time.Time, min(len(onlookers), sampled))
	var watching errgroup.Group
	for i := range seen {
		c := onlookers[i*len(onlookers)/len(seen)]
		c.forget()
		watching.Go(func() error {
			for len(seen[i]) < renames {
				groups, at, err := c.expect(topName)
				if err != nil {
					return err
				}
				c.forget()
				for len(seen[i]) <= int(groups[1][0]-'A') {
					seen[i] = append(seen[i], at)
				}
			}
			return nil
		})
	}
	for n := range renamed {
		name := strings.Repeat(string(rune('A'+n)), 8)
		c, err := s.connect("top", request{"mastermind --random --json", false, anything})
		if err == nil {
			renamed[n] = time.Now()
			err = c.run("name " + name)
			c.close()
		}
		if err == nil && n < renames-1 {
			err = sleep(s.ctx, time.Until(renamed[n].Add(renameEvery)))
		}
		if err != nil {
			return nil, err
		}
	}
	var ages timings
	err := watching.Wait()
	for _, times := range seen {
		for n, at := range times {
			ages = append(ages, at.Sub(renamed[n]))
		}
	}
	return ages, err
}

// run runs another command on the client's connection, to its end.
func (c *client) run(command string) error {
	session, err := c.conn.NewSession()
	if err != nil {
		return err
	}
	return session.Run(command)
}
