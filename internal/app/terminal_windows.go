package app

import (
	"time"

	"golang.org/x/sys/windows"
)

// defaultTerm is what a Windows console understands; it sets no TERM.
const defaultTerm = "xterm-256color"

// sizeChanges polls, as Windows has no signal for a resize.
func sizeChanges() <-chan time.Time { return time.Tick(250 * time.Millisecond) }

// enableEscapes makes the console obey escape sequences, not print them.
func enableEscapes(descriptor int) (restore func()) {
	console := windows.Handle(descriptor)
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(console, mode) }
}
