package admission

import (
	"context"
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"codebreaker/internal/testing/poll"
)

func TestABurstOfRequestsWaitsInItsNetworksLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var busy atomic.Bool
		p := newStartPacer(busy.Load)
		crowded, other := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("198.51.100.1")
		for p.lineOf(other) == p.lineOf(crowded) {
			other = other.Next()
		}
		var burst sync.WaitGroup
		startBurst := func(ctx context.Context) {
			time.Sleep(time.Second) // on the bubble's clock, for the usual rate to recover
			for range usualStartsAtOnce + 50 {
				burst.Go(func() { p.wait(ctx, crowded) })
				synctest.Wait()
			}
		}
		takes := func(what string, want time.Duration, wait func()) {
			began := time.Now()
			if wait(); time.Since(began) != want {
				t.Errorf("%s took %v, want %v", what, time.Since(began), want)
			}
		}

		busy.Store(true)
		takes("a lone request on a busy server", 0, func() { p.wait(t.Context(), crowded) })

		startBurst(t.Context())
		takes("another network's request during the burst", longestStartWait, func() { p.wait(t.Context(), other) })
		takes("the rest of the burst", 49*longestStartWait, burst.Wait)

		startBurst(t.Context())
		busy.Store(false)
		takes("a burst on a server that keeps up", 50*startPause, burst.Wait)

		busy.Store(true)
		ctx, hangUp := context.WithCancel(t.Context())
		startBurst(ctx)
		hangUp()
		takes("a burst that hangs up", 0, burst.Wait)
	})
}

func TestProcessorsAreBusyWithMoreWorkThanTheyCanRun(t *testing.T) {
	var stop atomic.Bool
	var working sync.WaitGroup
	defer working.Wait()
	defer stop.Store(true)
	for range runtime.GOMAXPROCS(0) + 1 {
		working.Go(func() {
			for !stop.Load() {
				runtime.Gosched()
			}
		})
	}
	poll.Until(t, "they are busy", processorsBusy)
}
