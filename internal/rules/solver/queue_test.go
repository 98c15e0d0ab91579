package solver

import (
	"context"
	"fmt"
	"net/netip"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func asking(ctx context.Context, player string, address byte) context.Context {
	return WithAsker(ctx, Asker{player, netip.PrefixFrom(netip.AddrFrom4([4]byte{192, 0, 2, address}), 32)})
}

func doWork(ctx context.Context, pool *Pool, lane int, work func(*meter) error) error {
	place, err := pool.queue.admit(ctx, lane)
	if err != nil {
		return err
	}
	defer pool.queue.leave(place)
	return pool.turn(ctx, place, work)
}

func TestTurnsGoRoundAddressesAndThenTheirPlayers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // one worker
	synctest.Test(t, func(t *testing.T) {
		pool, order := unpacedPool(), ""
		release := occupy(t, pool, largeHints)
		var requests sync.WaitGroup
		for _, asker := range strings.Fields("a1 a1 b1 b1 c2 c2") {
			requests.Go(func() {
				_ = doWork(asking(t.Context(), asker, asker[1]), pool, largeHints, func(*meter) error {
					order += asker[:1]
					return nil
				})
			})
			synctest.Wait()
		}
		release()
		requests.Wait()
		if order != "acbcab" || len(pool.queue.shares) != 0 {
			t.Errorf("served %s, and %d shares are left", order, len(pool.queue.shares))
		}
	})
}

// The clock is the bubble's, so the times are exact.
func TestManyConnectionsHoldUpNobodyElse(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const hint = 100 * time.Millisecond
	for name, crowd := range map[string]func(int) (player string, address byte){
		"one player at the same address": func(int) (string, byte) { return "greedy", 1 },
		"many players at another":        func(i int) (string, byte) { return fmt.Sprint(i), 2 },
	} {
		synctest.Test(t, func(t *testing.T) {
			pool := NewPool()
			ctx, stop := context.WithCancel(t.Context())
			var connections sync.WaitGroup
			for i := range 100 { // more than a lane holds
				player, address := crowd(i)
				connections.Go(func() {
					for ctx.Err() == nil {
						_ = doWork(asking(ctx, player, address), pool, largeHints, labor(3*hint))
						time.Sleep(10 * time.Millisecond)
					}
				})
			}
			for range 3 {
				time.Sleep(2 * time.Second)
				began := time.Now()
				err := doWork(asking(ctx, "modest", 1), pool, largeHints, labor(hint))
				if took := time.Since(began); err != nil || took > 4*hint {
					t.Errorf("beside %s, %v of work took %v: %v", name, hint, took, err)
				}
			}
			stop()
			connections.Wait()
		})
	}
}
