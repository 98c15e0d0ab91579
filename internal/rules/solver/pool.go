package solver

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/recent"
	"codebreaker/internal/tools/wake"
)

const (
	// The solver may take one part in processorShare of the machine, after a
	// burst that lets a single hint run at full speed.
	processorShare = 3
	burst          = 500 * time.Millisecond

	// givingWay is the rest that a player with many requests takes at each pause,
	// while one with few is being served.
	givingWay = 5 * time.Millisecond

	// backstop is the longest that a turn may take, which matters only on a very slow machine.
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
// cause when that ends. In the largest code spaces it fails with [problem.Refused]
// if it can neither find a code nor prove that there is none.
type Pool struct {
	queue     queue
	processor *rate.Limiter // in microseconds of work

	// ownGuesses remembers the solver's own games on small code spaces. Every finished game
	// asks for par, and they all go through the same few positions.
	ownGuesses recent.Cache[position, code]
}

// NewPool returns an idle pool, sized for the processors that Go may use.
func NewPool() *Pool {
	processors := runtime.GOMAXPROCS(0)
	workers := min(max(1, processors/processorShare), 4) // each may hold tens of megabytes
	return &Pool{
		queue:      queue{workers: workers, shares: map[any]*share{}},
		processor:  rate.NewLimiter(rate.Limit(processors)*million/processorShare, int(burst.Microseconds())),
		ownGuesses: recent.New[position, code](1 << 15), // room for every secret of the default rules of both games
	}
}

// Waiting is the number of requests that wait for their turn.
func (p *Pool) Waiting() int { return p.queue.waiting() }

// Run does another package's search in the pool's queue and within its share of
// the processors. Quick work never waits behind work that is not.
func (p *Pool) Run(ctx context.Context, quick bool, work func()) error {
	if quick {
		return p.run(ctx, small, work)
	}
	return p.run(ctx, largeHints, work)
}

// RunReport is Run for a piece of a report. Reports have a lane of their own,
// which is never full, so that none is refused half way.
func (p *Pool) RunReport(ctx context.Context, work func()) error { return p.run(ctx, reports, work) }

func (p *Pool) run(ctx context.Context, lane int, work func()) error {
	const slice, longest = 10 * time.Millisecond, 300 * time.Millisecond
	t, err := p.queue.admit(ctx, lane)
	if err != nil {
		return err
	}
	defer p.queue.leave(t)
	return p.turn(ctx, t, func(*meter) error {
		began := time.Now()
		work()
		// The turn accounts for one slice of time. The rest is accounted for a slice at a time, so that
		// other lanes get turns in between.
		for owed := min(time.Since(began), longest) - slice; owed > 0; owed -= slice {
			p.rest(ctx, t, owed)
		}
		return nil
	})
}

// turn waits for the lane and does one piece of work. A long request takes many
// turns, and goes to the back of the line for each.
func (p *Pool) turn(ctx context.Context, t *ticket, work func(*meter) error) error {
	defer p.queue.finish(t)
	if err := p.queue.await(ctx, t); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, backstop, errTooSlow)
	defer cancel()

	resumed := time.Now()
	m := newMeter(func() error {
		p.rest(ctx, t, time.Since(resumed))
		resumed = time.Now()
		return context.Cause(ctx)
	})
	err := work(m)
	m.takePause()
	if m.err != nil {
		return m.err // the work's own error does not matter once it was cut short
	}
	return err
}

// rest sleeps to keep the solver within its share of the processors. It does not just yield,
// because Go looks at the network only when a processor has nothing to run.
func (p *Pool) rest(ctx context.Context, t *ticket, worked time.Duration) {
	// A longer stretch was spent waiting for a processor, not using one.
	worked = min(worked, 10*time.Millisecond)
	delay := p.processor.ReserveN(time.Now(), int(worked.Microseconds())).Delay()
	if p.queue.mustGiveWay(t) {
		delay += givingWay
	}
	if delay > 0 {
		wake.After(ctx, delay)
	}
}
