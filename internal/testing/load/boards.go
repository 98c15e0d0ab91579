package main

import (
	"fmt"
	"slices"
	"time"
)

// boardFigures is how one server did with a crowd on game boards.
type boardFigures struct {
	restingKiB, peakKiB float64 // for each connection: once all are in, and the most ever
	connectMs           float64 // of CPU, for each connection
	keyMicros           float64 // of CPU, for each key
	idleShare           float64
	typing
}

// runBoards compares the three servers.
func (b *bench) runBoards() {
	roles := []string{product, floor, stock}
	if b.skipStock {
		roles = roles[:2]
	}
	connectMs := map[string]float64{}
	// The stock server goes alone, as its screens use CPU while they wait.
	for together := range slices.Chunk(roles, 2) {
		b.measureConnects(together, connectMs)
	}
	results := map[string]boardFigures{}
	for _, role := range roles {
		f := b.measureBoards(role)
		f.connectMs = connectMs[role]
		results[role] = f
	}

	t := b.table("boards: %d connections on a ranked board, %d keys a second for %s", b.boards, b.keyRate, b.measure)
	t.row("", product, floor, stock, "target")
	// compare judges a figure as a ratio to a baseline's, or with "" as it is.
	compare := func(name string, of func(boardFigures) float64, baseline string, most float64) {
		cells := []any{name, of(results[product]), of(results[floor]), "-", ""}
		if !b.skipStock {
			cells[3] = of(results[stock])
		}
		if other, measured := results[baseline]; measured {
			cells[4] = verdict(of(results[product])/of(other), most, " x "+baseline)
		} else if baseline == "" && most > 0 {
			cells[4] = verdict(of(results[product]), most, "")
		}
		t.row(cells...)
	}
	compare("Memory for each connection, peak (KiB)", func(f boardFigures) float64 { return f.peakKiB }, floor, 1.5)
	compare("  before the first key (KiB)", func(f boardFigures) float64 { return f.restingKiB }, "", 0)
	compare("CPU to connect and draw (ms)", func(f boardFigures) float64 { return f.connectMs }, floor, 1.6)
	compare("Key to reply, median (ms)", func(f boardFigures) float64 { return f.latencies.percentile(50) }, stock, 0.1)
	compare("Key to reply, p99 (ms)", func(f boardFigures) float64 { return f.latencies.percentile(99) }, stock, 0.3)
	compare("  driver behind schedule, p99 (ms)",
		func(f boardFigures) float64 { return f.lateness.percentile(99) }, "", 0)
	compare("CPU for a key (µs)", func(f boardFigures) float64 { return f.keyMicros }, "", 0)
	compare("Bytes for a key", func(f boardFigures) float64 { return f.bytes }, "", 200)
	idle := results[product].idleShare
	t.row("Idle CPU over "+b.idle.String()+" (% of a core)", idle, "-", "-", verdict(idle, 1, "%"))
	t.print()
}

// measureConnects fills the servers in turns, so that a change in the machine's
// speed falls on all alike, and records each one's CPU for a connection.
func (b *bench) measureConnects(roles []string, connectMs map[string]float64) {
	const batch = 250
	servers, empty, crowds := make([]*server, len(roles)), make([]usage, len(roles)), make([]crowd, len(roles))
	for i, role := range roles {
		s := b.start(role)
		defer s.stop()
		servers[i], empty[i] = s, s.usage()
		defer s.profile("connect")()
	}
	for in := 0; in < b.boards; in += batch {
		for i, s := range servers {
			more := s.gather(fmt.Sprintf("typist%d-", in/batch), min(batch, b.boards-in), rankedBoard)
			crowds[i] = append(crowds[i], more...)
		}
	}
	for i, s := range servers {
		crowds[i].settle(b.calm)
		connectMs[s.role] = milliseconds(s.usage().cpu-empty[i].cpu) / float64(b.boards)
	}
}

func (b *bench) measureBoards(role string) (f boardFigures) {
	s := b.start(role)
	defer s.stop()
	if f = b.typeOnBoards(s); role == product {
		f.idleShare = s.idleShare(b.idle)
	}
	return f
}

// typeOnBoards fills a server, and measures it while keys are typed.
func (b *bench) typeOnBoards(s *server) (f boardFigures) {
	connections := float64(b.boards)
	empty := s.usage()
	all := s.gather("typist", b.boards, rankedBoard)
	all.settle(b.calm)
	full := s.usage()
	f.restingKiB = (full.rss - empty.rss) / kib / connections

	endProfile := s.profile("keys")
	f.typing = all.typeKeys(b.keyRate, b.measure)
	endProfile()
	typed := s.usage()
	f.peakKiB = (typed.peakRSS - empty.rss) / kib / connections
	f.keyMicros = float64((typed.cpu-full.cpu)/time.Microsecond) / float64(len(f.latencies))
	return f
}

// idleShare measures a server that nobody types on. The default window holds two
// keepalives for each connection, and at least one of Go's periodic collections.
// A rest comes first, so that its end does not cut through the keepalives.
func (s *server) idleShare(window time.Duration) float64 {
	s.sleep(window / 6)
	defer s.profile("idle")()
	before := s.usage()
	s.sleep(window)
	return s.usage().coreShare(before)
}
