package solver

import (
	"testing"

	"codebreaker/game"
)

func TestLongWorkHoldsUpNoQuickWork(t *testing.T) {
	pool := NewPool()
	began, release, ended := make(chan struct{}), make(chan struct{}), make(chan error)
	for range pool.queue.workers {
		go func() { ended <- pool.Run(t.Context(), false, func() { began <- struct{}{}; <-release }) }()
		<-began
	}
	ran := false
	if err := pool.Run(t.Context(), true, func() { ran = true }); err != nil || !ran {
		t.Errorf("quick work: ran is %t, error %v", ran, err)
	}
	if _, err := pool.Hint(t.Context(), game.Default(game.Mastermind), nil); err != nil {
		t.Errorf("a hint: %v", err)
	}
	close(release)
	for range pool.queue.workers {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
}
