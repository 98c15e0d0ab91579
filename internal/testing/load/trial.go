package main

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"
)

// trial is a scenario under way. No figure counts after a failure, so the first
// ends it, as t.Fatal ends a test: the servers are killed, and each goroutine
// exits at its next wait, running its deferred calls.
type trial struct {
	ctx  context.Context // its cause is the first failure
	fail context.CancelCauseFunc
}

// try runs a scenario, and returns its first failure.
func (b *bench) try(ctx context.Context, scenario func(*bench)) error {
	b.ctx, b.fail = context.WithCancelCause(ctx)
	defer b.fail(nil)
	var running sync.WaitGroup
	running.Go(func() { scenario(b) })
	running.Wait()
	return context.Cause(b.ctx)
}

// must does not return after an error.
func (t trial) must(err error) {
	if err != nil {
		t.fail(err)
		runtime.Goexit()
	}
}

func (t trial) fatalf(format string, args ...any) { t.must(fmt.Errorf(format, args...)) }

// check does not return if another goroutine has failed.
func (t trial) check() { t.must(t.ctx.Err()) }

func (t trial) wait(group *sync.WaitGroup) {
	group.Wait()
	t.check()
}

// spawn runs so many calls of do, each on a goroutine of its own.
func (t trial) spawn(count int, do func(i int)) (wait func()) {
	var running sync.WaitGroup
	for i := range count {
		running.Go(func() { do(i) })
	}
	return func() { t.wait(&running) }
}

func (t trial) sleep(d time.Duration) {
	select {
	case <-t.ctx.Done():
		t.check()
	case <-time.After(d):
	}
}
