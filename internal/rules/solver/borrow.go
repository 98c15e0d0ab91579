package solver

import (
	"context"
	"time"
)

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
