// Package stack keeps the stacks of long-lived goroutines small.
//
// One query or one drawing grows a stack to 16 or 32 KiB, and Go shrinks it only to
// four times what is still in use. A connection waits nearly all its life, so it does
// such work on a goroutine that ends with the work.
package stack

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// Borrow calls work on a large stack, and waits for it. A panic in work goes on in the caller.
func Borrow(work func()) {
	var call struct {
		sync.WaitGroup
		failure string
	}
	call.Add(1)
	go func() {
		defer call.Done()
		defer func() {
			if value := recover(); value != nil {
				call.failure = fmt.Sprintf("%v\n\n%s", value, debug.Stack())
			}
		}()
		grow(0)
		work()
	}()
	call.Wait()
	if call.failure != "" {
		panic(call.failure)
	}
}

// grow takes the stack to its size in one step, while it is empty. Left to itself, Go
// would double it several times, and move every frame each time.
//
//go:noinline
func grow(index int) byte {
	var frame [12 << 10]byte
	return frame[index]
}
