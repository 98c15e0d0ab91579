package cluster

import (
	"runtime/debug"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

// buggyClock panics once, when it is read from within a certain function.
type buggyClock struct {
	clockwork.Clock
	within   string
	panicked atomic.Bool
}

func (c *buggyClock) Now() time.Time {
	if strings.Contains(string(debug.Stack()), c.within) && !c.panicked.Swap(true) {
		panic("a bug")
	}
	return c.Clock.Now()
}

func startWithBug(t *testing.T, within string) *apptest.Server {
	tuning := app.Tuning{Clock: &buggyClock{Clock: clockwork.NewRealClock(), within: within}}
	return apptest.Start(t, apptest.Options{Flags: []string{"--store", pgtest.Database(t)}, Tuning: tuning})
}

func TestAPanicInATransactionIsInternalWithNoRetry(t *testing.T) {
	t.Parallel()
	server := startWithBug(t, "store.(*Tx).run")
	told := start(t, server.Player("ann"), "results ACD347").await("error")
	if told.Code != "internal" || told.Retry || strings.Contains(told.Message, "a bug") {
		t.Errorf("the player got %+v", told)
	}
	server.Log.WaitFor("a bug")
}

func TestARoundEndsThoughItsAlarmPanics(t *testing.T) {
	t.Parallel()
	server := startWithBug(t, "store.(*Store).At.func")
	host := start(t, server.Player("ann"), "race "+hardBoard+" --time 1s")
	host.Send("/start\n")
	server.Log.WaitFor("panic in a background task")
	host.await("results")
}
