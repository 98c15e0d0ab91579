package main

import (
	"fmt"
	"regexp"
	"slices"
	"time"
)

const (
	// One code in 10^6 ends a game early, and no board fills so far that it scrolls.
	crowdRules  = " --pegs 6 --colors 10"
	raceGuesses = 6
	soloPlayers = 20
)

var (
	lobbyScreen     = regexp.MustCompile(`To join, run`)
	boardScreen     = regexp.MustCompile(`has begun`)
	standingsScreen = regexp.MustCompile(`your board`)
)

// raceFigures is what the races of one size add up to.
type raceFigures struct {
	arrivals            timings // from dialing to the lobby on the screen, in order
	racerTook, soloTook timings
	cpuMs               float64
}

// runRace compares a race with one a tenth of its size. That one runs before and
// after, so that a change in the machine's speed falls on both.
func (b *bench) runRace() {
	var small, large raceFigures
	few := max(b.racers/10, 2)
	b.race(&small, few)
	b.race(&large, b.racers)
	b.race(&small, few)

	fifth := max(b.racers/5, 1)
	first, last := large.arrivals[:fifth], large.arrivals[b.racers-fifth:]
	t := b.table("race: %d arrive in a lobby, one after another (ms)", b.racers)
	t.row("", fmt.Sprint("first ", fifth), fmt.Sprint("last ", fifth), "target")
	t.compare("dial to lobby, mean", first.mean(), last.mean(), 1.5, fmt.Sprint("first ", fifth))
	t.print()
	t = b.table("race: half have the standings in view, and the others guess every %s (ms)", b.guessEvery)
	t.row("", fmt.Sprint(few, " racers"), fmt.Sprint(b.racers, " racers"), "target")
	compare := func(who string, base, took timings, most float64) {
		t.compare(who+", median", base.percentile(50), took.percentile(50), most, fmt.Sprint(few, " racers"))
		t.row(who+", p99", base.percentile(99), took.percentile(99), "")
	}
	compare("a racer's guess", small.racerTook, large.racerTook, 3)
	compare("a solo player's guess", small.soloTook, large.soloTook, 2)
	t.row("server CPU for a guess", small.cpuMs/float64(len(small.racerTook)),
		large.cpuMs/float64(len(large.racerTook)))
	t.print()
}

// race adds to f the figures of one room of TUI players, and of some who play
// alone, on a new server.
func (b *bench) race(f *raceFigures, size int) {
	s := b.start(product)
	defer s.stop()
	solo := s.gather("solo", min(soloPlayers, b.racers),
		request{rankedBoard.command + crowdRules, true, rankedBoard.ready})
	host, room := s.openRoom("host", "race --no-play --time 30m --json"+crowdRules)

	endProfile := s.profile(fmt.Sprint("lobby-", size))
	racers := make(crowd, size)
	for i := range racers {
		began := time.Now()
		racers[i] = s.connect(fmt.Sprint("racer", i), request{"join " + room, true, lobbyScreen})
		f.arrivals = append(f.arrivals, time.Since(began))
	}
	endProfile()

	host.send("/start\n")
	for _, c := range racers {
		c.expect(boardScreen)
	}
	onBoards, onStandings := racers[:size/2], racers[size/2:]
	for _, c := range onStandings {
		c.ask("t", standingsScreen)
	}

	defer s.profile(fmt.Sprint("race-", size))()
	guessers := slices.Concat(onBoards, solo)
	took, before := make([]timings, len(guessers)), s.usage()
	guessers.atOnce(func(i int, c *client) { took[i] = c.timeGuesses(b.guessEvery) })
	f.cpuMs += s.since(before).cpuMs
	f.racerTook = append(f.racerTook, slices.Concat(took[:len(onBoards)]...)...)
	f.soloTook = append(f.soloTook, slices.Concat(took[len(onBoards):]...)...)
}

// timeGuesses makes a few guesses, on a beat that no slow reply shifts.
func (c *client) timeGuesses(every time.Duration) (took timings) {
	next := c.pace(every, time.Now().Add(patience))
	for n := range raceGuesses {
		due, _ := next()
		sent := c.send(fmt.Sprintf("12345%d\r", n+1)) // a repeated guess would be asked about
		_, shown := c.expect(openRow)
		// A timer is up to a millisecond late, which would flatter the ratio.
		if sent.Sub(due) < every/10 {
			due = sent
		}
		took = append(took, shown.Sub(due))
	}
	return took
}
