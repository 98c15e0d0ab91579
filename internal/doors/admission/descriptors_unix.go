//go:build unix

package admission

import (
	"math"
	"syscall"
)

// descriptorLimit is the soft limit, which Go has raised as far as it may.
func descriptorLimit() int {
	limit := syscall.Rlimit{Cur: math.MaxInt32}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)
	return int(min(limit.Cur, math.MaxInt32))
}
