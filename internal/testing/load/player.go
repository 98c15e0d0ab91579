package main

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
)

// newFeedback finds the last row's pins in whole frames. The painter sends all of a
// new row, since its line was blank before, but the end of a game may move them all.
type newFeedback struct{}

var pinsText = regexp.MustCompile(`^(\d)(?: black,|b) (\d) ?w`)

func (newFeedback) String() string { return "feedback" }

func (newFeedback) FindStringSubmatch(output string) []string {
	output = output[:max(strings.LastIndex(output, ansi.SetModeAutoWrap), 0)]
	if strings.Contains(output, "play again") { // guesses that fit do not lose
		return []string{"", "4", "0"}
	}
	for at := len(output) - 1; at > 1; at-- {
		if output[at] != 'b' {
			continue
		}
		for _, from := range []int{at - 1, at - 2} {
			if groups := pinsText.FindStringSubmatch(output[from:]); groups != nil {
				return groups
			}
		}
	}
	return nil
}

// steadyRows is how many rows a board takes before it may scroll, or its pegs shrink.
const steadyRows = 6

// played is a game as its player saw it.
type played struct {
	guesses   []string
	outcome   game.Outcome
	latencies timings // from a guess's time in the schedule to its feedback on the screen
}

// play plays the ranked board in view, with random guesses that fit the
// feedback. next waits for the time of each, and returns that time and
// whether to go on.
func (c *client) play(next func() (time.Time, bool)) played {
	g := played{outcome: game.Playing}
	fitting := everyCode()
	for g.outcome == game.Playing {
		due, more := next()
		if !more {
			break
		}
		guess := fitting.pick()
		keys := string(guess) + "\r"
		if len(g.guesses) >= steadyRows {
			keys += "\f" // Ctrl+L has everything sent
		}
		c.send(keys)
		groups, shown := c.expect(newFeedback{})
		g.guesses, g.latencies = append(g.guesses, string(guess)), append(g.latencies, shown.Sub(due))
		feedback := feedbackOf(groups)
		fitting = fitting.after(guess, feedback)
		switch {
		case len(fitting) == 0:
			c.fatalf("%s: no code fits the feedback to %v", c.name, g.guesses)
		case feedback.Black == defaultRules.Length:
			g.outcome = game.Won
		case len(g.guesses) == defaultRules.Limit:
			g.outcome = game.Lost
		}
	}
	return g
}

// atOnce is a next for play that never waits or stops.
func atOnce() (time.Time, bool) { return time.Now(), true }

// pace returns a next for play: a beat that no slow reply shifts, from a random
// start until end.
func (c *client) pace(every time.Duration, end time.Time) func() (time.Time, bool) {
	due := time.Now().Add(-rand.N(every))
	return func() (time.Time, bool) {
		due = due.Add(every)
		if !due.Before(end) {
			return due, false
		}
		c.sleep(time.Until(due))
		return due, true
	}
}
