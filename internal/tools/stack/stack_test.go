package stack

import (
	"fmt"
	"strings"
	"testing"
	"unsafe"
)

func TestTheCallersStackDoesNotMove(t *testing.T) {
	var local byte
	Borrow(func() {}) // whatever room Borrow itself needs
	before, result := uintptr(unsafe.Pointer(&local)), 0
	Borrow(func() { result = descend(10_000) })
	if moved := uintptr(unsafe.Pointer(&local)) != before; moved || result != 10_000 {
		t.Errorf("the stack has moved: %v; the work gave %d", moved, result)
	}
}

func TestBorrowAllocatesNothing(t *testing.T) {
	calls := 0
	work := func() { calls++ }
	if allocations := testing.AllocsPerRun(1000, func() { Borrow(work) }); allocations != 0 || calls < 1000 {
		t.Errorf("%v allocations for each of %d calls", allocations, calls)
	}
}

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}

func explode() { panic("boom") }

func TestAPanicReachesTheCallerWithItsPlace(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "boom") || !strings.Contains(got, "stack.explode") {
			t.Errorf("recovered %q", got)
		}
	}()
	Borrow(explode)
}
