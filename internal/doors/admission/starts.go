package admission

import (
	"context"
	"hash/maphash"
	"net/netip"
	"runtime/metrics"
	"time"

	"golang.org/x/time/rate"

	"codebreaker/internal/tools/throttle"
	"codebreaker/internal/tools/wake"
)

const (
	startPause       = time.Millisecond
	longestStartWait = 10 * time.Millisecond // at the head of a line, so that a busy server still starts requests
	startLines       = 256

	// Requests that come no faster than this never wait, since a pause costs a third of a connection's CPU.
	usualStartsPerSecond, usualStartsAtOnce = 1000, 12
)

// startPacer spreads out a burst of requests. Go runs goroutines in the order in which they become
// ready, so every player's next guess would wait for hundreds of requests that began at once.
type startPacer struct {
	// Each network waits in one of the lines, so its burst hardly delays a request from another.
	lines [startLines]chan struct{} // each holds a token while it has a head
	seed  maphash.Seed
	usual *rate.Limiter
	busy  func() bool
}

func newStartPacer(busy func() bool) *startPacer {
	usual := rate.NewLimiter(usualStartsPerSecond, usualStartsAtOnce)
	p := &startPacer{seed: maphash.MakeSeed(), usual: usual, busy: busy}
	for i := range p.lines {
		p.lines[i] = make(chan struct{}, 1)
	}
	return p
}

func (p *startPacer) lineOf(address netip.Addr) chan struct{} {
	return p.lines[maphash.Comparable(p.seed, throttle.NetworkOf(address))%startLines]
}

// wait returns when a request may begin, or its context has ended.
func (p *startPacer) wait(ctx context.Context, address netip.Addr) {
	line := p.lineOf(address)
	if len(line) == 0 && p.usual.Allow() {
		return
	}
	select {
	case line <- struct{}{}:
		defer func() { <-line }()
	case <-ctx.Done():
		return
	}
	// There is always one pause, in which the request before can show what it costs.
	began := time.Now()
	for wake.After(ctx, startPause) {
		if !p.busy() || time.Since(began) >= longestStartWait {
			return
		}
	}
}

// processorsBusy reports whether any goroutine is waiting for a processor.
func processorsBusy() bool {
	waiting := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	metrics.Read(waiting)
	return waiting[0].Value.Uint64() > 0
}
