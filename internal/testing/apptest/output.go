package apptest

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"
)

// Output collects a stream, and lets a test wait for what it should hold.
type Output struct {
	t testing.TB

	mu      sync.Mutex
	text    strings.Builder
	changed chan struct{} // closed and replaced at every change
	ended   bool
	taken   int // bytes that Next and Line have returned
}

// NewOutput returns an empty Output.
func NewOutput(t testing.TB) *Output {
	return &Output{t: t, changed: make(chan struct{})}
}

// Write adds to the stream.
func (o *Output) Write(p []byte) (int, error) {
	o.change(func() { o.text.Write(p) })
	return len(p), nil
}

// end makes a wait that can no longer succeed fail at once.
func (o *Output) end() {
	o.change(func() { o.ended = true })
}

func (o *Output) change(apply func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	apply()
	close(o.changed)
	o.changed = make(chan struct{})
}

// String returns everything written so far.
func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// WaitFor waits until substr is anywhere in the stream.
func (o *Output) WaitFor(substr string) {
	o.t.Helper()
	o.Wait(fmt.Sprintf("%q", substr), func(text string) bool { return strings.Contains(text, substr) })
}

// Next waits for substr beyond what Next and Line have already returned, and
// returns the text from there to the end of substr.
func (o *Output) Next(substr string) string {
	o.t.Helper()
	var next string
	o.Wait(fmt.Sprintf("another %q", substr), func(text string) bool {
		before, _, found := strings.Cut(text[o.taken:], substr)
		next = before + substr
		return found
	})
	o.taken += len(next)
	return next
}

// Line waits for the next line, and returns it without its ending.
func (o *Output) Line() string {
	o.t.Helper()
	return strings.TrimRight(o.Next("\n"), "\r\n")
}

// Wait tries condition on the whole stream, now and after every write, until it holds.
func (o *Output) Wait(description string, condition func(text string) bool) {
	o.t.Helper()
	deadline := time.After(Patience)
	for {
		o.mu.Lock()
		text, changed, ended := o.text.String(), o.changed, o.ended
		o.mu.Unlock()
		if condition(text) {
			return
		}
		if ended {
			o.t.Fatalf("the stream ended without %s; it holds:\n%s", description, text)
		}
		select {
		case <-changed:
		case <-deadline:
			o.t.Fatalf("waited %v for %s; the stream holds:\n%s", Patience, description, text)
		}
	}
}
