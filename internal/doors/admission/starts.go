package admission

import (
	"context"
	"hash/maphash"
	"net/netip"
	"runtime"
	"runtime/metrics"
	"time"

	"codebreaker/internal/tools/throttle"
	"codebreaker/internal/tools/wake"
)

const (
	startPause       = time.Millisecond
	longestStartWait = 10 * time.Millisecond // at the head of a line, so that a busy server still starts requests
	startLines       = 256
	usualQueue       = 3 // goroutines for each processor. Pausing for so few costs more than it saves.
)

// startPacer spreads out a burst of requests. Go runs goroutines in the order in which they become
// ready, so every player's next guess would wait for hundreds of requests that began at once.
type startPacer struct {
	// Each network waits in one of the lines, so its burst hardly delays a request from another.
	lines [startLines]chan struct{} // each holds a token while it has a head
	seed  maphash.Seed
	queue func() int // of goroutines that wait for a processor
}

func newStartPacer(queue func() int) *startPacer {
	p := &startPacer{seed: maphash.MakeSeed(), queue: queue}
	for i := range p.lines {
		p.lines[i] = make(chan struct{}, 1)
	}
	return p
}

func (p *startPacer) lineOf(address netip.Addr) chan struct{} {
	return p.lines[maphash.Comparable(p.seed, throttle.NetworkOf(address))%startLines]
}

// wait returns when a request may begin, or its context has ended. Only a long queue starts a line.
func (p *startPacer) wait(ctx context.Context, address netip.Addr) {
	line := p.lineOf(address)
	inBurst := len(line) > 0
	select {
	case line <- struct{}{}:
		defer func() { <-line }()
	case <-ctx.Done():
		return
	}
	// In a burst there is always one pause, in which the request before can show what it costs.
	began := time.Now()
	pause := inBurst || p.queue() > usualQueue*runtime.GOMAXPROCS(0)
	for pause && wake.After(ctx, startPause) {
		pause = p.queue() > 0 && time.Since(began) < longestStartWait
	}
}

// waitingGoroutines counts those that are ready to run, and have no processor.
func waitingGoroutines() int {
	waiting := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	metrics.Read(waiting)
	return int(waiting[0].Value.Uint64())
}
