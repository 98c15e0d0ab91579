//go:build unix

package app

import (
	"os"
	"os/signal"
	"syscall"
)

// defaultTerm is empty: a terminal that does not name itself gets line mode.
const defaultTerm = ""

func sizeChanges() <-chan os.Signal {
	changes := make(chan os.Signal, 1)
	signal.Notify(changes, syscall.SIGWINCH)
	return changes
}

func enableEscapes(int) (restore func()) { return func() {} }
