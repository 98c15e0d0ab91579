package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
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

// race is a server with one room of TUI players, and some who play alone.
type race struct {
	*server
	host         *client
	racers, solo crowd
	arrivals     timings // from dialing to the lobby on the screen, in order

	racerTook, soloTook timings
	cpu                 time.Duration
}

// runRace compares a race with one a tenth of its size. That one runs before and
// after, so that a change in the machine's speed falls on both.
func (b *bench) runRace(ctx context.Context) error {
	var small, large race
	few := max(b.racers/10, 2)
	if err := errors.Join(b.race(ctx, &small, few), b.race(ctx, &large, b.racers), b.race(ctx, &small, few)); err != nil {
		return err
	}

	fifth := max(b.racers/5, 1)
	first, last := large.arrivals[:fifth], large.arrivals[b.racers-fifth:]
	t := b.table("race: %d arrive in a lobby, one after another (ms)", b.racers)
	t.row("", fmt.Sprint("first ", fifth), fmt.Sprint("last ", fifth), "target")
	t.row("dial to lobby, mean", first.mean(), last.mean(), verdict(last.mean()/first.mean(), 1.5, " x"))
	if err := t.Flush(); err != nil {
		return err
	}
	t = b.table("race: half have the standings in view, and the others guess every %s (ms)", b.guessEvery)
	t.row("", fmt.Sprint(few, " racers"), fmt.Sprint(b.racers, " racers"), "target")
	compare := func(who string, base, took timings, most float64) {
		t.row(who+", median", base.percentile(50), took.percentile(50), verdict(took.percentile(50)/base.percentile(50), most, " x"))
		t.row(who+", p99", base.percentile(99), took.percentile(99))
	}
	compare("a racer's guess", small.racerTook, large.racerTook, 3)
	compare("a solo player's guess", small.soloTook, large.soloTook, 2)
	t.row("server CPU for a guess", milliseconds(small.cpu)/float64(len(small.racerTook)), milliseconds(large.cpu)/float64(len(large.racerTook)))
	return t.Flush()
}

// race adds to r the figures of one race, on a new server.
func (b *bench) race(ctx context.Context, r *race, size int) (err error) {
	if r.server, err = b.start(ctx, product); err != nil {
		return err
	}
	defer r.stop()
	if err := r.fillLobby(size, min(soloPlayers, b.racers)); err != nil {
		return err
	}
	if err := r.begin(); err != nil {
		return err
	}
	defer r.profile(fmt.Sprint("race-", size))()
	return r.play(b.guessEvery)
}

func (r *race) fillLobby(size, alone int) (err error) {
	r.racers = nil
	if r.solo, err = r.gather("solo", alone, request{rankedBoard.command + crowdRules, true, rankedBoard.ready}); err != nil {
		return err
	}
	if r.host, err = r.connect("host", request{command: "race --no-play --time 30m --json" + crowdRules, ready: roomEvent}); err != nil {
		return err
	}
	room, _, err := r.host.expect(roomEvent)
	if err != nil {
		return err
	}
	defer r.profile(fmt.Sprint("lobby-", size))()
	for i := range size {
		began := time.Now()
		c, err := r.connect(fmt.Sprint("racer", i), request{"join " + room[1], true, lobbyScreen})
		if err != nil {
			return err
		}
		r.racers, r.arrivals = append(r.racers, c), append(r.arrivals, time.Since(began))
	}
	return nil
}

// begin starts the round, and leaves in racers only those who stay on their boards.
func (r *race) begin() error {
	r.host.send("/start\n")
	for _, c := range r.racers {
		if _, _, err := c.expect(boardScreen); err != nil {
			return err
		}
	}
	half := len(r.racers) / 2
	for _, c := range r.racers[half:] {
		if _, _, err := c.ask("t", standingsScreen); err != nil {
			return err
		}
	}
	r.racers = r.racers[:half]
	return nil
}

// play has everyone on a board make a few guesses, on a beat that no slow reply shifts.
func (r *race) play(every time.Duration) error {
	var players errgroup.Group
	var mu sync.Mutex
	before := r.usage()
	for i, c := range slices.Concat(r.racers, r.solo) {
		took := &r.racerTook
		if i >= len(r.racers) {
			took = &r.soloTook
		}
		next := c.pace(every, time.Now().Add(patience))
		players.Go(func() error {
			for range raceGuesses {
				due, _ := next()
				c.typed++ // a repeated guess would be asked about
				sent := c.send(fmt.Sprintf("12345%d\r", c.typed))
				_, shown, err := c.expect(openRow)
				if err != nil {
					return err
				}
				// A timer is up to a millisecond late, which would flatter the ratio.
				if sent.Sub(due) < every/10 {
					due = sent
				}
				mu.Lock()
				*took = append(*took, shown.Sub(due))
				mu.Unlock()
			}
			return nil
		})
	}
	err := players.Wait()
	r.cpu += r.usage().cpu - before.cpu
	return err
}
