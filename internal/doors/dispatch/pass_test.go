package dispatch_test

import (
	"strings"
	"testing"
)

func TestAHostWhoHasNotGuessedIsWarnedOfNoCost(t *testing.T) {
	w := newWorld(t)
	teacher := w.actor("teacher")
	join := "join " + parse(t, teacher.Output("assignment --json"+hugeBoard))[0].Room
	const cost = "It counts as a loss"
	wantEqual(t, "a warning for the host", strings.Contains(teacher.Run(join, "").Stderr, cost), false)
	wantText(t, w.actor("pupil").Run(join, "").Stderr, cost)
	teacher.Run(join, hugeGuess+"\n")
	wantText(t, teacher.Run(join, "").Stderr, cost)
}
