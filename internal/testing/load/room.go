package main

import (
	"context"
	"errors"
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

// stage is a server on which one client moves and a crowd looks on.
type stage struct {
	*server
	mover      *client
	move       string
	spectators crowd
	took       timings
}

// runRoom times a move from just before its player writes it until the last
// spectator has read it. So the clock includes the commit; the same room on
// --store memory shows what the disk adds.
func (b *bench) runRoom(ctx context.Context) error {
	t := b.table("room: a move reaches %d spectators; median of %d (ms)", b.spectators, b.moves)
	t.row("", product, "--store memory", floor, fmt.Sprintf("writes to each for %d moves at once", burstMoves), "target")
	for _, a := range audiences {
		medians, writes, err := b.measureRoom(ctx, a)
		if err != nil {
			return err
		}
		t.row(a.name, medians[0], medians[1], medians[2], writes, verdict(medians[0]/medians[2], 2, " x "+floor))
	}
	return t.Flush()
}

// measureRoom has the three servers take turns, so that a change in the
// machine's speed falls on all alike.
func (b *bench) measureRoom(ctx context.Context, a audience) (medians []float64, burstWrites float64, err error) {
	var onDisk, inMemory, bare stage
	stages := []*stage{&onDisk, &inMemory, &bare}
	defer func() {
		for _, s := range stages {
			if s.server != nil {
				s.stop()
			}
		}
	}()
	if err := errors.Join(b.openRace(ctx, &onDisk, a, "sqlite"), b.openRace(ctx, &inMemory, a, "memory"), b.openShout(ctx, &bare)); err != nil {
		return nil, 0, err
	}
	began := time.Now()
	for _, race := range stages[:2] {
		if _, _, err := race.mover.ask("/start\n", startEvent); err != nil {
			return nil, 0, err
		}
	}

	endProfile := onDisk.profile("room-" + a.name)
	for move := range b.moves * len(stages) {
		if err := b.timeMove(stages[move%len(stages)], began); err != nil {
			return nil, 0, err
		}
	}
	endProfile()
	for _, s := range stages {
		medians = append(medians, s.took.percentile(50))
	}
	burstWrites, err = b.countBurst(&inMemory, began) // where only sockets are written to
	return medians, burstWrites, errors.Join(err, onDisk.err(), bare.err())
}

func (b *bench) openShout(ctx context.Context, s *stage) (err error) {
	if s.server, err = b.start(ctx, floor); err != nil {
		return err
	}
	if s.spectators, err = s.gather("listener", b.spectators, request{command: listenCommand, ready: anything}); err != nil {
		return err
	}
	s.move = "mover, guess 10: bp=1, wp=2\n"
	s.mover, err = s.connect("mover", request{command: shoutCommand, ready: anything})
	return err
}

func (b *bench) openRace(ctx context.Context, s *stage, a audience, store string) (err error) {
	if s.server, err = b.start(ctx, product, "--store", store); err != nil {
		return err
	}
	if s.mover, err = s.connect("mover", request{command: raceCommand, ready: roomEvent}); err != nil {
		return err
	}
	room, _, err := s.mover.expect(roomEvent)
	if err != nil {
		return err
	}
	s.move = raceMove
	s.spectators, err = s.gather("spectator", b.spectators, request{"watch " + room[1] + a.option, a.terminal, anything})
	return err
}

func (b *bench) timeMove(s *stage, began time.Time) error {
	if err := b.awaitTurn(s.ctx, began); err != nil {
		return err
	}
	for _, c := range s.spectators {
		c.forget()
	}
	sent := s.mover.send(s.move)
	// Clients note when they read. Waiting on each meanwhile would only add load.
	if err := sleep(s.ctx, b.moveEvery/4); err != nil {
		return err
	}
	var slowest time.Duration
	for _, c := range s.spectators {
		_, at, err := c.expect(anything)
		if err != nil {
			return err
		}
		slowest = max(slowest, at.Sub(sent))
	}
	s.took = append(s.took, slowest)
	return nil
}

// countBurst returns the server's writes for each spectator, when many moves come at once.
func (b *bench) countBurst(s *stage, began time.Time) (writes float64, err error) {
	if err := b.awaitTurn(s.ctx, began); err != nil {
		return 0, err
	}
	before := s.usage()
	lastFeedback := regexp.MustCompile(fmt.Sprintf(`"guesses_left":%d\b`, 99-b.moves-burstMoves))
	if _, _, err := s.mover.ask(strings.Repeat(s.move, burstMoves), lastFeedback); err != nil {
		return 0, err
	}
	if err := s.spectators.settle(b.moveEvery / 2); err != nil {
		return 0, err
	}
	return (s.usage().writes - before.writes) / float64(b.spectators), s.err()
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
