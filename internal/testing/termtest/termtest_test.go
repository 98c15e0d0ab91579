package termtest_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"codebreaker/internal/testing/termtest"
)

func TestShowsWhatWasWritten(t *testing.T) {
	screen := termtest.New(t, 10, 4)
	var sent string
	for _, step := range []struct {
		output, text               string
		alternate, cursor, colored bool
	}{
		{"one  \r\n\x1b[1mtwo\x1b[m", "one\ntwo", false, true, false},
		{"\x1b[c\x1b[6n", "one\ntwo", false, true, false}, // queries must not block
		{"\x1b[?1049h\x1b[?25l\x1b[2;3H\x1b[31mred\x1b[m", "\n  red", true, false, true},
		{"\x1b[?1049l\x1b[?25h", "one\ntwo", false, true, false},
	} {
		fmt.Fprint(screen, step.output)
		sent += step.output
		if screen.Text() != step.text || screen.AltScreen() != step.alternate ||
			screen.CursorVisible() != step.cursor || screen.Colored() != step.colored {
			t.Errorf("got %q %v %v %v, want %#v", screen.Text(), screen.AltScreen(), screen.CursorVisible(), screen.Colored(), step)
		}
	}
	if got := string(screen.Raw()); got != sent {
		t.Errorf("received %q, want %q", got, sent)
	}
	if screen.Resize(2, 4); screen.Text() != "on\ntw" {
		t.Errorf("two columns show %q", screen.Text())
	}
}

func TestWaitsForChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		screen := termtest.New(t, 20, 4)
		time.AfterFunc(time.Second, func() { fmt.Fprint(screen, "ready") })
		time.AfterFunc(2*time.Second, func() { fmt.Fprint(screen, "\x1b[2J") })
		start := time.Now()
		screen.WaitFor("ready")
		appeared := time.Since(start)
		screen.WaitGone("ready")
		if went := time.Since(start); appeared != time.Second || went != 2*time.Second {
			t.Errorf("the waits ended after %v and %v, want 1s and 2s", appeared, went)
		}
	})
}

type failureRecorder struct {
	testing.TB
	failure string
}

func (r *failureRecorder) Fatalf(format string, args ...any) {
	r.failure = fmt.Sprintf(format, args...)
}

func TestAFailedWaitPrintsTheScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := &failureRecorder{TB: t}
		screen := termtest.New(recorder, 20, 4)
		fmt.Fprint(screen, "Game over")
		screen.WaitFor("You won")
		if !strings.Contains(recorder.failure, `"You won"`) || !strings.Contains(recorder.failure, "Game over") {
			t.Errorf("the failure reads %q", recorder.failure)
		}
	})
}
