package main

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"
)

const (
	burstMoves = 20
	mostMoves  = 98 - burstMoves
	// One code in 10^8 would end the race early.
	raceCommand = "race --pegs 8 --colors 10 --guesses 99 --time 30m --json"
	raceMove    = "12345678\n"
)

var (
	roomEvent  = regexp.MustCompile(`"room":"(\w+)"`)
	startEvent = regexp.MustCompile(`"event":"start"`)
)

// audience is one kind of spectator.
type audience struct {
	name, option string
	terminal     bool
}

var audiences = []audience{{"line", "", false}, {"JSON", " --json", false}, {"TUI", "", true}}

// runRoom times a move from just before its player writes it until the last
// spectator has read it. So the clock includes the commit; the same room on
// --store memory shows what the disk adds.
func (b *bench) runRoom(ctx context.Context) error {
	bare, err := b.measureShout(ctx)
	if err != nil {
		return err
	}
	t := b.table("room: a move reaches %d spectators; median of %d", b.spectators, b.moves)
	t.row("", "ms", "ms, --store memory", fmt.Sprintf("writes to each for %d moves at once", burstMoves), "target")
	t.row(floor, bare, "-", "-", "")
	for _, a := range audiences {
		onDisk, _, err := b.measureRace(ctx, a, "sqlite")
		if err != nil {
			return err
		}
		inMemory, writes, err := b.measureRace(ctx, a, "memory") // where only sockets are written to
		if err != nil {
			return err
		}
		t.row(a.name, onDisk, inMemory, writes, verdict(onDisk/bare, 2, " x "+floor))
	}
	return t.Flush()
}

func (b *bench) measureShout(ctx context.Context) (median float64, err error) {
	s, err := b.start(ctx, floor)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	listeners, err := s.gather("listener", b.spectators, request{command: listenCommand, ready: anything})
	if err != nil {
		return 0, err
	}
	mover, err := s.connect("mover", request{command: shoutCommand, ready: anything})
	if err != nil {
		return 0, err
	}
	return b.timeMoves(mover, "mover, guess 10: bp=1, wp=2\n", listeners, time.Now())
}

func (b *bench) measureRace(ctx context.Context, a audience, store string) (median, burstWrites float64, err error) {
	s, err := b.start(ctx, product, "--store", store)
	if err != nil {
		return 0, 0, err
	}
	defer s.stop()
	mover, err := s.connect("mover", request{command: raceCommand, ready: roomEvent})
	if err != nil {
		return 0, 0, err
	}
	room, _, err := mover.expect(roomEvent)
	if err != nil {
		return 0, 0, err
	}
	spectators, err := s.gather("spectator", b.spectators, request{"watch " + room[1] + a.option, a.terminal, anything})
	if err != nil {
		return 0, 0, err
	}
	began := time.Now()
	if _, _, err := mover.ask("/start\n", startEvent); err != nil {
		return 0, 0, err
	}
	endProfile := s.profile("room-" + a.name + "-" + store)
	if median, err = b.timeMoves(mover, raceMove, spectators, began); err != nil {
		return 0, 0, err
	}
	endProfile()

	if err := b.awaitTurn(s.ctx, began); err != nil {
		return 0, 0, err
	}
	before := s.usage()
	lastFeedback := regexp.MustCompile(fmt.Sprintf(`"guesses_left":%d\b`, 99-b.moves-burstMoves))
	if _, _, err := mover.ask(strings.Repeat(raceMove, burstMoves), lastFeedback); err != nil {
		return 0, 0, err
	}
	if err := spectators.settle(b.moveEvery / 2); err != nil {
		return 0, 0, err
	}
	return median, (s.usage().writes - before.writes) / float64(b.spectators), s.err()
}

func (b *bench) timeMoves(mover *client, move string, spectators crowd, began time.Time) (median float64, err error) {
	var took timings
	for range b.moves {
		if err := b.awaitTurn(mover.server.ctx, began); err != nil {
			return 0, err
		}
		for _, c := range spectators {
			c.forget()
		}
		sent := mover.send(move)
		// Clients note when they read. Waiting on each meanwhile would only add load.
		if err := sleep(mover.server.ctx, b.moveEvery/4); err != nil {
			return 0, err
		}
		var slowest time.Duration
		for _, c := range spectators {
			_, at, err := c.expect(anything)
			if err != nil {
				return 0, err
			}
			slowest = max(slowest, at.Sub(sent))
		}
		took = append(took, slowest)
	}
	return took.percentile(50), nil
}

// awaitTurn waits for the time of the next move. The TUI redraws its countdown
// on each second of the round, which must not pass for a move's arrival.
func (b *bench) awaitTurn(ctx context.Context, began time.Time) error {
	const clearance = 100 * time.Millisecond
	due := (time.Since(began) + b.moveEvery).Truncate(b.moveEvery)
	for (due+clearance)%time.Second < 2*clearance {
		due += clearance
	}
	return sleep(ctx, time.Until(began.Add(due)))
}
