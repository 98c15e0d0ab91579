// Package stack keeps work off long-lived goroutines, of which each connection has several.
//
// One query or one drawing grows a stack to 16 or 32 KiB, and Go shrinks it only to
// four times what is still in use. A connection waits nearly all its life, so it does
// such work on a goroutine that ends with the work.
//
// That also shortens waits during a garbage collection. A goroutine that allocates during one must pay
// for at least 64 KiB of marking. Other goroutines can use what it has overpaid, but only once it ends.
package stack

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// Borrow calls work on a large stack, and waits for it. A panic in work goes on in the caller.
// Borrow itself does not allocate, but a new closure for work does.
func Borrow(work func()) {
	c := calls.Get().(*call)
	c.work = work
	c.done.Add(1)
	go c.run()
	c.done.Wait()
	if c.failure != "" {
		panic(c.failure)
	}
	c.work = nil
	calls.Put(c)
}

type call struct {
	run, work func() // run is a field, as a go statement with arguments would allocate
	done      sync.WaitGroup
	failure   string
}

var calls = sync.Pool{New: func() any {
	c := new(call)
	c.run = func() {
		defer c.done.Done()
		defer func() {
			if value := recover(); value != nil {
				c.failure = fmt.Sprintf("%v\n\n%s", value, debug.Stack())
			}
		}()
		Grow()
		c.work()
	}
	return c
}}

// Grow takes the caller's stack to 16 KiB in one step, which is cheap while it is nearly empty.
// Left to itself, Go would double it several times, and move every frame each time.
func Grow() { reserve(0) }

// reserve has a large frame, which it touches only if index is above 0.
//
//go:noinline
func reserve(index int) byte {
	if index == 0 {
		return 0
	}
	var frame [12 << 10]byte
	return frame[index]
}
