//go:build unix

package app_test

import (
	"testing"

	"github.com/creack/pty"
)

func TestPlayTakesSplitKeysAndChords(t *testing.T) {
	g := playOnTerminal(t, "mastermind", "--secret", "1122")
	g.WaitFor("Mastermind")
	g.send("12\x1b")
	g.WaitFor("You are ")
	g.send("[D\x1bb125\x1b\x7f2\r")
	g.WaitFor(won)

	g = playOnTerminal(t, "mastermind", "--secret", "1234", "--plain")
	g.WaitFor("Guess 1")
	g.send("\x1bb\x1bOq\x1bOr\x1bOs\x1bOt\x1bOM")
	g.WaitFor(won)
	g.wantCleanExit()
}

func TestPlayIgnoresZeroInAResize(t *testing.T) {
	g := playOnTerminal(t, "mastermind", "--secret", "1122")
	g.WaitFor("Mastermind")
	check(t, pty.Setsize(g.tty, &pty.Winsize{Cols: 38, Rows: 10}))
	g.WaitFor("38x10")
	check(t, pty.Setsize(g.tty, &pty.Winsize{Cols: 0, Rows: 12}))
	g.WaitFor("38x12")
}
