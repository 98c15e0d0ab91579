// Package termtest lets a test look at what a terminal would show. Point a
// pipe or an SSH session's output at a [Screen], and wait for text to appear.
package termtest

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

// patience ends a wait whose condition never comes true.
const patience = 30 * time.Second

// Screen is an emulated terminal. It is safe for concurrent use, but the
// methods that wait belong on the test's own goroutine.
type Screen struct {
	t testing.TB

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      []byte
	changed  chan struct{} // closed and replaced at every change
}

// New returns a blank screen that lasts until the end of the test. It never
// answers a query.
func New(t testing.TB, width, height int) *Screen {
	s := &Screen{t: t, emulator: vt.NewEmulator(width, height), changed: make(chan struct{})}
	var drain sync.WaitGroup
	// The emulator blocks until its replies are read.
	drain.Go(func() { _, _ = io.Copy(io.Discard, s.emulator) })
	t.Cleanup(func() {
		// The emulator's own Close races with its Read.
		s.emulator.InputPipe().(io.Closer).Close()
		drain.Wait()
	})
	return s
}

// Write takes a program's output.
func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.wake()
	s.raw = append(s.raw, p...)
	return s.emulator.Write(p)
}

// Resize changes the window. Telling the program is up to the caller.
func (s *Screen) Resize(width, height int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.wake()
	s.emulator.Resize(width, height)
}

func (s *Screen) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// Text returns the rows on show, without the blanks at the end of each and
// without the empty rows at the bottom.
func (s *Screen) Text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.TrimRight(s.emulator.String(), "\n")
}

// Raw returns every byte received so far.
func (s *Screen) Raw() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return bytes.Clone(s.raw)
}

// AltScreen reports whether the alternate screen is on show.
func (s *Screen) AltScreen() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.IsAltScreen()
}

// CursorVisible reports whether the cursor is shown.
func (s *Screen) CursorVisible() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.emulator.CursorHidden()
}

// Colored reports whether any cell on show has a color. Bold, reverse and the
// other attributes do not count.
func (s *Screen) Colored() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for y := range s.emulator.Height() {
		for x := range s.emulator.Width() {
			if cell := s.emulator.CellAt(x, y); cell != nil && (cell.Style.Fg != nil || cell.Style.Bg != nil) {
				return true
			}
		}
	}
	return false
}

// WaitFor waits until substr is on show.
func (s *Screen) WaitFor(substr string) {
	s.t.Helper()
	s.WaitUntil(fmt.Sprintf("%q to appear", substr), func(text string) bool { return strings.Contains(text, substr) })
}

// WaitGone waits until substr is not on show.
func (s *Screen) WaitGone(substr string) {
	s.t.Helper()
	s.WaitUntil(fmt.Sprintf("%q to go", substr), func(text string) bool { return !strings.Contains(text, substr) })
}

// WaitUntil tries condition on [Screen.Text] now and after every change, until
// it holds. After 30 seconds it fails the test and prints the screen. The
// condition may call the screen's other methods.
func (s *Screen) WaitUntil(description string, condition func(text string) bool) {
	s.t.Helper()
	deadline := time.After(patience)
	for {
		s.mu.Lock()
		changed := s.changed
		s.mu.Unlock()
		if condition(s.Text()) {
			return
		}
		select {
		case <-changed:
		case <-deadline:
			s.t.Fatalf("waited %v for %s; the screen shows:\n%s", patience, description, s.Text())
			return
		}
	}
}
