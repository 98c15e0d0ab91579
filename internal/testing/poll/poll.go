// Package poll lets a test wait for something that gives no signal.
package poll

import (
	"testing"
	"time"
)

// Until returns once condition holds, and fails the test if that takes over a minute.
func Until(t testing.TB, description string, condition func() bool) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for pause := time.Millisecond; !condition(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited a minute for %s", description)
		}
		time.Sleep(pause)
	}
}
