package wake

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"
)

// Guard calls fn and reports whether it returned. A panic is logged under the
// task's name: in a timer or a goroutine of its own it would end the process.
func Guard(log *slog.Logger, task string, fn func()) (returned bool) {
	defer func() {
		if value := recover(); value != nil {
			log.Error("panic in a background task", "task", task, "panic", value, "stack", string(debug.Stack()))
		}
	}()
	fn()
	return true
}

// KeepRunning guards a loop that runs until ctx ends, and starts it again a
// second after each panic.
func KeepRunning(ctx context.Context, log *slog.Logger, task string, loop func(context.Context)) {
	for !Guard(log, task, func() { loop(ctx) }) {
		if !After(ctx, time.Second) {
			return
		}
	}
}
