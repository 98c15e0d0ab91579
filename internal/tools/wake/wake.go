// Package wake paces background loops, and keeps their panics from ending the process.
package wake

import (
	"context"
	"time"
)

// Nudge fills a one-slot channel, unless it is full already. It never blocks,
// so a stalled reader delays nobody, and a burst of nudges wakes it once.
func Nudge(slot chan<- struct{}) {
	select {
	case slot <- struct{}{}:
	default:
	}
}

// Nudged waits for a Nudge, and reports whether it came before ctx ended.
func Nudged(ctx context.Context, slot <-chan struct{}) bool {
	select {
	case <-ctx.Done():
		return false
	case <-slot:
		return true
	}
}

// After waits, and reports whether the time passed before ctx ended.
func After(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
