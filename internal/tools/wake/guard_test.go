package wake

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
)

func TestALoopGoesOnAfterEachPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		runs := 0
		KeepRunning(t.Context(), slog.New(slog.NewTextHandler(&log, nil)), "sweeping", func(context.Context) {
			runs++
			if runs < 3 {
				panic("a bug")
			}
		})
		if logged := strings.Count(log.String(), `task=sweeping panic="a bug" stack=`); runs != 3 || logged != 2 {
			t.Errorf("ran %d times and logged %d panics, want 3 and 2:\n%s", runs, logged, &log)
		}
	})
}
