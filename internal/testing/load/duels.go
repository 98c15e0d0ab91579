package main

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
	"time"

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
	cpuMs          float64
}

// runDuels has a crowd play duel after duel, taking turns with the same crowd
// playing ranked games alone at the same pace.
func (b *bench) runDuels() {
	s := b.start(product)
	defer s.stop()
	all := s.gather("duelist", b.duelists, keptOpen)
	solo, duels := &contest{}, &contest{seats: map[string][]string{}}
	for range turns {
		b.playTurn(s, all, soloCommand, solo)
		b.playTurn(s, all, duelCommand, duels)
	}
	for room, names := range duels.seats {
		if len(names) != 2 || names[0] == names[1] {
			b.fatalf("duel %s was played by %v", room, names)
		}
	}

	t := b.table("duels: %d players, who guess every %s, for %d turns of %s each way", b.duelists, b.guessEvery, turns,
		b.measure/turns)
	compare := func(label string, inDuels, alone float64) { t.row(label, inDuels, alone, inDuels/alone) }
	t.row("", "In duels", "Alone", "Duels against alone")
	duelGuesses, soloGuesses := float64(len(duels.guesses)), float64(len(solo.guesses))
	compare("Guesses", duelGuesses, soloGuesses)
	compare("Guess to feedback, median (ms)", duels.guesses.percentile(50), solo.guesses.percentile(50))
	compare("Guess to feedback, p99 (ms)", duels.guesses.percentile(99), solo.guesses.percentile(99))
	compare("Command to board, median (ms)", duels.waits.percentile(50), solo.waits.percentile(50))
	compare("Command to board, p99 (ms)", duels.waits.percentile(99), solo.waits.percentile(99))
	compare("Server CPU for each guess, all told (ms)", duels.cpuMs/duelGuesses, solo.cpuMs/soloGuesses)
	t.row("Duels", len(duels.seats), "", "", "met: no error, and each was played to its end by two different players")
	t.print()
}

// playTurn lets the games that are under way at the end run their course.
func (b *bench) playTurn(s *server, all crowd, command string, sum *contest) {
	end := time.Now().Add(b.measure / turns)
	spent := s.measure("duels-"+strings.Fields(command)[0], func() {
		all.atOnce(func(_ int, c *client) {
			s.sleep(rand.N(b.guessEvery))
			for time.Now().Before(end) {
				c.playJSON(command, b.guessEvery, end, sum)
			}
		})
	})
	sum.cpuMs += spent.cpuMs
}

// playJSON plays one game with random guesses that fit. Whoever is still waiting
// for a partner at the end takes the computer.
func (c *client) playJSON(command string, guessEvery time.Duration, end time.Time, sum *contest) {
	asked := time.Now()
	session := c.begin(command)
	defer session.Close()
	defer session.closeAfter(time.Until(end) + patience + time.Duration(defaultRules.Limit)*guessEvery).Stop()
	settle := time.AfterFunc(time.Until(end)+guessEvery, func() { session.write("/computer easy\n") })
	defer settle.Stop()

	fitting, last := everyCode(), ""
	var due time.Time
	for events := json.NewDecoder(session.output); events.More(); {
		var e struct {
			Event, Room, Message string
			Guess                game.Code
			game.Feedback
			Left    int `json:"guesses_left"`
			Players []struct{ Computer bool }
		}
		if err := events.Decode(&e); err != nil {
			c.fatalf("%s: %w", c.name, err)
		}
		switch last = e.Event; e.Event {
		case "error":
			c.fatalf("%s: %s", c.name, e.Message)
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
			fitting = fitting.after(e.Guess, e.Feedback)
			if e.Black == defaultRules.Length || e.Left == 0 {
				continue
			}
		default:
			continue
		}
		if len(fitting) == 0 {
			c.fatalf("%s: no code fits the feedback", c.name)
		}
		// Events must be read meanwhile, or the partner's would count as latency.
		guess := fitting.pick()
		due = due.Add(guessEvery/2 + rand.N(guessEvery))
		time.AfterFunc(time.Until(due), func() { session.write(string(guess) + "\n") })
	}
	if last != "end" && last != "results" {
		c.fatalf("%s: %q stopped after the event %q", c.name, command, last)
	}
}

func (sum *contest) add(change func()) {
	sum.mu.Lock()
	defer sum.mu.Unlock()
	change()
}
