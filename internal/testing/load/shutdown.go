package main

import (
	"fmt"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// farewell is the end of the alternate screen, and some words after it.
var farewell = regexp.MustCompile(regexp.QuoteMeta(ansi.ResetModeAltScreenSaveCursor) + `(?s).*\w+ \w+`)

// runShutdown times SIGTERM on a full server, and counts the players who were
// given back their terminal and a reason.
func (b *bench) runShutdown() {
	s := b.start(product, "--max-connections", strconv.Itoa(b.held))
	defer s.stop()
	all := s.gather("player", b.held, rankedBoard)
	all.settle(b.calm)
	for _, c := range all {
		c.forget()
		c.mayEnd.Store(true)
	}

	began := time.Now()
	s.must(s.process.Process.Signal(syscall.SIGTERM))
	defer time.AfterFunc(patience, func() { s.fail(fmt.Errorf("still running %s after SIGTERM", patience)) }).Stop()
	if err := s.process.Wait(); err != nil {
		s.fatalf("after SIGTERM: %w", err)
	}
	took := time.Since(began)

	untold := 0.0
	for _, c := range all {
		if _, _, err := c.await(farewell); err != nil {
			untold++
		}
	}
	t := b.table("shutdown: SIGTERM with %d connections on a ranked board", b.held)
	t.row("Until the exit", verdict(took.Seconds(), 5, " s"))
	t.row("Players left without their terminal or a reason", verdict(untold, 0, ""))
	t.print()
}
