package main

import (
	"context"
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
func (b *bench) runShutdown(ctx context.Context) error {
	s, err := b.start(ctx, product, "--max-connections", strconv.Itoa(b.held))
	if err != nil {
		return err
	}
	defer s.stop()
	all, err := s.gather("player", b.held, rankedBoard)
	if err != nil {
		return err
	}
	if err := all.settle(b.calm); err != nil {
		return err
	}
	for _, c := range all {
		c.forget()
		c.allowEnd()
	}

	began := time.Now()
	if err := s.process.Process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	defer time.AfterFunc(patience, func() { s.fail(fmt.Errorf("still running %s after SIGTERM", patience)) }).Stop()
	if err := s.wait(); err != nil {
		return fmt.Errorf("after SIGTERM: %w", err)
	}
	took := time.Since(began)

	untold := 0.0
	for _, c := range all {
		if _, _, err := c.expect(farewell); err != nil {
			untold++
		}
	}
	t := b.table("shutdown: SIGTERM with %d connections on a ranked board", b.held)
	t.row("Until the exit", verdict(took.Seconds(), 5, " s"))
	t.row("Players left without their terminal or a reason", verdict(untold, 0, ""))
	return t.Flush()
}
