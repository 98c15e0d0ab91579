package main

import (
	"fmt"
	"slices"
	"time"
)

// boardFigures is how one server did with a crowd on game boards, by the labels of the rows.
type boardFigures map[string]float64

const (
	peakMemory    = "Memory for each connection, peak (KiB)"
	restingMemory = "  before the first key (KiB)"
	connectCPU    = "CPU to connect and draw (ms)"
	keyMedian     = "Key to reply, median (ms)"
	keyP99        = "Key to reply, p99 (ms)"
	keyLateness   = "  driver behind schedule, p99 (ms)"
	keyCPU        = "CPU for a key (µs)"
	keyBytes      = "Bytes for a key"
)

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
	var idle float64
	for _, role := range roles {
		s := b.start(role)
		defer s.stop() // after a failure
		results[role] = b.typeOnBoards(s)
		results[role][connectCPU] = connectMs[role]
		if role == product {
			idle = s.idleShare(b.idle)
		}
		s.stop()
	}

	t := b.table("boards: %d connections on a ranked board, %d keys a second for %s", b.boards, b.keyRate, b.measure)
	t.row("", product, floor, stock, "target")
	row := func(label, target string) {
		var onStock any = "-"
		if !b.skipStock {
			onStock = results[stock][label]
		}
		t.row(label, results[product][label], results[floor][label], onStock, target)
	}
	compare := func(label string, most float64, baseline string) {
		if base, measured := results[baseline]; measured {
			row(label, ratio(results[product][label], base[label], most, baseline))
		} else {
			row(label, "")
		}
	}
	compare(peakMemory, 1.5, floor)
	row(restingMemory, "")
	compare(connectCPU, 1.6, floor)
	compare(keyMedian, 0.1, stock)
	compare(keyP99, 0.3, stock)
	row(keyLateness, "")
	row(keyCPU, "")
	row(keyBytes, verdict(results[product][keyBytes], 200, ""))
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
		connectMs[s.role] = s.since(empty[i]).cpuMs / float64(b.boards)
	}
}

// typeOnBoards fills a server, and measures it while keys are typed.
func (b *bench) typeOnBoards(s *server) boardFigures {
	empty := s.usage()
	kibForEach := func(rss float64) float64 { return (rss - empty.rss) / kib / float64(b.boards) }
	all := s.gather("typist", b.boards, rankedBoard)
	all.settle(b.calm)
	full := s.usage()
	var keys typing
	spent := s.measure("keys", func() { keys = all.typeKeys(b.keyRate, b.measure) })
	return boardFigures{
		restingMemory: kibForEach(full.rss), peakMemory: kibForEach(s.usage().peakRSS),
		keyMedian: keys.latencies.percentile(50), keyP99: keys.latencies.percentile(99),
		keyLateness: keys.lateness.percentile(99),
		keyCPU:      1000 * spent.cpuMs / float64(len(keys.latencies)), keyBytes: keys.bytes,
	}
}

// idleShare measures a server that nobody types on. The default window holds two
// keepalives for each connection, and at least one of Go's periodic collections.
// A rest comes first, so that its end does not cut through the keepalives.
func (s *server) idleShare(window time.Duration) float64 {
	s.sleep(window / 6)
	defer s.profile("idle")()
	before := s.usage()
	s.sleep(window)
	return s.since(before).coreShare()
}
