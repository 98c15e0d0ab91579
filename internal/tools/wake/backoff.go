package wake

import (
	"cmp"
	"context"
	"time"
)

const firstPause, longestPause = 500 * time.Millisecond, 8 * time.Second

// Backoff spaces the tries of background work that fails: each pause is twice the last. The zero value is ready.
type Backoff struct {
	Longest time.Duration // 0 for 8 seconds
	last    time.Duration
}

// Next returns the pause before the next try, which is 0 after one that worked.
func (b *Backoff) Next(err error) time.Duration {
	b.last = min(max(2*b.last, firstPause), cmp.Or(b.Longest, longestPause))
	if err == nil {
		b.last = 0
	}
	return b.last
}

// Failed reports whether a try failed. If so it first waits out the pause, which no news cuts short.
func (b *Backoff) Failed(ctx context.Context, err error) bool {
	if pause := b.Next(err); pause > 0 {
		After(ctx, pause)
	}
	return err != nil
}
