package arenatest

import (
	"sync"
	"sync/atomic"

	"codebreaker/internal/arena"
	"codebreaker/internal/testing/poll"
)

// WaitsForItsTurn checks that read queues up while the session's other work has every turn.
func (w *World) WaitsForItsTurn(s *arena.Session, read func()) {
	const others = 5 // more than the solver ever serves at once
	var reading sync.WaitGroup
	var served atomic.Int32
	release := make(chan struct{})
	defer reading.Wait()
	defer close(release)
	for range others {
		reading.Go(func() { _ = s.InTurn(func() { served.Add(1); <-release }) })
	}
	asking := func() int { return int(served.Load()) + arena.CoreOf(s).Node().Load().SolverQueue }
	poll.Until(w.T, "the others have every turn", func() bool { return asking() == others })
	reading.Go(read)
	poll.Until(w.T, "it waits", func() bool { return asking() == others+1 })
}
