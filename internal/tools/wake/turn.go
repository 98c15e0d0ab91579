package wake

import (
	"runtime"
	"runtime/metrics"
	"time"
)

// NextTurn waits for a tick, for work that players should not wait behind. While
// goroutines queue for the processors, as they do in a collection, it lets a few ticks pass.
func NextTurn(turns *time.Ticker) {
	const mostTicks, shortQueue = 5, 4
	queued := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	for range mostTicks {
		<-turns.C
		metrics.Read(queued)
		if queued[0].Value.Uint64() <= uint64(shortQueue*runtime.GOMAXPROCS(0)) {
			return
		}
	}
}
