package main

import (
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
func (b *bench) runRoom() {
	t := b.table("room: a move reaches %d spectators; median of %d (ms)", b.spectators, b.moves)
	t.row("", product, "--store memory", floor, fmt.Sprintf("writes to each for %d moves at once", burstMoves),
		"target")
	for _, a := range audiences {
		medians, writes := b.measureRoom(a)
		t.row(a.name, medians[0], medians[1], medians[2], writes, ratio(medians[0], medians[2], 2, floor))
	}
	t.print()
}

// measureRoom has the three servers take turns, so that a change in the
// machine's speed falls on all alike.
func (b *bench) measureRoom(a audience) (medians []float64, burstWrites float64) {
	onDisk := b.openRace(a, "sqlite")
	defer onDisk.stop()
	inMemory := b.openRace(a, "memory")
	defer inMemory.stop()
	bare := b.openShout()
	defer bare.stop()
	began := time.Now()
	onDisk.mover.ask("/start\n", startEvent)
	inMemory.mover.ask("/start\n", startEvent)

	stages := []*stage{onDisk, inMemory, bare}
	endProfile := onDisk.profile("room-" + a.name)
	for move := range b.moves * len(stages) {
		b.timeMove(stages[move%len(stages)], began)
	}
	endProfile()
	for _, s := range stages {
		medians = append(medians, s.took.percentile(50))
	}
	return medians, b.countBurst(inMemory, began) // where only sockets are written to
}

func (b *bench) openShout() *stage {
	s := b.start(floor)
	listeners := s.gather("listener", b.spectators, request{command: listenCommand, ready: anything})
	mover := s.connect("mover", request{command: shoutCommand, ready: anything})
	return &stage{server: s, mover: mover, move: "mover, guess 10: bp=1, wp=2\n", spectators: listeners}
}

func (b *bench) openRace(a audience, store string) *stage {
	s := b.start(product, "--store", store)
	mover, room := s.openRoom("mover", raceCommand)
	spectators := s.gather("spectator", b.spectators, request{"watch " + room + a.option, a.terminal, anything})
	return &stage{server: s, mover: mover, move: raceMove, spectators: spectators}
}

// openRoom connects a host with a JSON command, and returns the room's code too.
func (s *server) openRoom(name, command string) (host *client, room string) {
	host = s.connect(name, request{command: command, ready: roomEvent})
	groups, _ := host.expect(roomEvent)
	return host, groups[1]
}

func (b *bench) timeMove(s *stage, began time.Time) {
	b.awaitTurn(began)
	for _, c := range s.spectators {
		c.forget()
	}
	sent := s.mover.send(s.move)
	// Clients note when they read. Waiting on each meanwhile would only add load.
	s.sleep(b.moveEvery / 4)
	var slowest time.Duration
	for _, c := range s.spectators {
		_, at := c.expect(anything)
		slowest = max(slowest, at.Sub(sent))
	}
	s.took = append(s.took, slowest)
}

// countBurst returns the server's writes for each spectator, when many moves come at once.
func (b *bench) countBurst(s *stage, began time.Time) float64 {
	b.awaitTurn(began)
	before := s.usage()
	lastFeedback := regexp.MustCompile(fmt.Sprintf(`"guesses_left":%d\b`, 99-b.moves-burstMoves))
	s.mover.ask(strings.Repeat(s.move, burstMoves), lastFeedback)
	s.spectators.settle(b.moveEvery / 2)
	return s.since(before).writes / float64(b.spectators)
}

// awaitTurn waits for the time of the next move. The TUI redraws its countdown
// on each second of the round, which must not pass for a move's arrival.
func (b *bench) awaitTurn(began time.Time) {
	const clearance = 100 * time.Millisecond
	due := (time.Since(began) + b.moveEvery).Truncate(b.moveEvery)
	for (due+clearance)%time.Second < 2*clearance {
		due += clearance
	}
	b.sleep(time.Until(began.Add(due)))
}
