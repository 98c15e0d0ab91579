package solver

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"codebreaker/internal/problem"
)

const (
	// The solver may take one part in processorShare of the machine, after a
	// burst that lets a single hint run at full speed.
	processorShare = 3
	burst          = 500 * time.Millisecond

	// Requests that may wait in a lane.
	smallLaneLength = 512
	largeLaneLength = 64

	// backstop ends a turn on a machine so slow that its steps take this long.
	backstop = time.Minute
)

var (
	errBusy    = problem.New(problem.Busy, "the solver is busy; try again in a moment")
	errTooSlow = problem.New(problem.Busy, "the solver ran out of time; try again in a moment")
)

// Pool is the bounded queue for the solver's work. It is safe for concurrent
// use. Work runs on the caller's goroutine, so there is nothing to close.
//
// A method fails with [problem.Busy] when the queue is full, with
// [problem.Contradiction] when no code fits the rows, and with the context's
// cause when that ends. On the largest boards it fails with [problem.Refused]
// if it can neither find a code nor prove that there is none.
type Pool struct {
	// Cheap requests have lanes of their own, so they never wait for dear ones.
	small, largeCounts, largeHints lane

	processor *rate.Limiter // in microseconds of work
	waiting   atomic.Int64
}

// lane serves its requests in turn, first come first served.
type lane struct {
	admitted chan struct{} // a token for each request, working or waiting
	working  chan struct{}
}

// NewPool returns an idle pool, sized for the processors that Go may use.
func NewPool() *Pool {
	processors := runtime.GOMAXPROCS(0)
	workers := min(max(1, processors/processorShare), 4) // each may hold tens of megabytes
	newLane := func(length int) lane {
		return lane{admitted: make(chan struct{}, workers+length), working: make(chan struct{}, workers)}
	}
	return &Pool{
		small: newLane(smallLaneLength), largeCounts: newLane(largeLaneLength), largeHints: newLane(largeLaneLength),
		processor: rate.NewLimiter(rate.Limit(processors)*million/processorShare, int(burst.Microseconds())),
	}
}

// Waiting is the number of requests that wait for their turn.
func (p *Pool) Waiting() int { return int(p.waiting.Load()) }

// admit takes a place in the lane, until leave is called.
func (l *lane) admit() error {
	select {
	case l.admitted <- struct{}{}:
		return nil
	default:
		return errBusy
	}
}

func (l *lane) leave() { <-l.admitted }

// turn waits for the lane and does one piece of work. A long request takes many
// turns, and goes to the back of the line for each.
func (p *Pool) turn(ctx context.Context, l *lane, work func(*meter) error) error {
	p.waiting.Add(1)
	select {
	case l.working <- struct{}{}:
		p.waiting.Add(-1)
		defer func() { <-l.working }()
	case <-ctx.Done():
		p.waiting.Add(-1)
		return context.Cause(ctx)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, backstop, errTooSlow)
	defer cancel()

	resumed := time.Now()
	m := newMeter(func() error {
		p.rest(ctx, time.Since(resumed))
		resumed = time.Now()
		return context.Cause(ctx)
	})
	err := work(m)
	if m.takePause(); m.err != nil {
		return m.err // what the work made of being cut short is of no account
	}
	return err
}

// rest pays for time worked. It sleeps rather than yields, because Go looks at
// the network only when a processor has nothing to run.
func (p *Pool) rest(ctx context.Context, worked time.Duration) {
	// A longer stretch was spent waiting for a processor, not using one.
	worked = min(worked, 10*time.Millisecond)
	delay := p.processor.ReserveN(time.Now(), int(worked.Microseconds())).Delay()
	if delay == 0 {
		return
	}
	select {
	case <-time.After(delay):
	case <-ctx.Done():
	}
}
