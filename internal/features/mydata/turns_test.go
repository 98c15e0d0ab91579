package mydata_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/mydata"
	. "codebreaker/internal/testing/arenatest" //nolint:revive // a rig for tests
	"codebreaker/internal/testing/poll"
)

func TestTheFirstReadWaitsForItsTurn(t *testing.T) {
	OnEachStore(t, func(w *World) {
		const others = 5 // more than the solver ever serves at once
		ann := w.Enter("ann")
		var reading sync.WaitGroup
		var served atomic.Int32
		release := make(chan struct{})
		defer reading.Wait()
		defer close(release)
		for range others {
			reading.Go(func() { _ = ann.InTurn(func() { served.Add(1); <-release }) })
		}
		asking := func() int { return int(served.Load()) + arena.CoreOf(ann).Node().Load().SolverQueue }
		poll.Until(w.T, "the others have every turn", func() bool { return asking() == others })
		reading.Go(func() {
			for _, err := range mydata.Records(ann) {
				w.OK(err)
			}
		})
		poll.Until(w.T, "it waits", func() bool { return asking() == others+1 })
	})
}
