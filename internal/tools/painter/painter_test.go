package painter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/testing/termtest"
	"codebreaker/internal/tools/keyboard"
)

// These tests run in synctest bubbles. Time there is fake, synctest.Wait lets
// everything settle, and a goroutine left behind fails the test.

// recorder is a model that shows the messages it has had.
type recorder struct {
	seen     []string
	commands map[string]tea.Cmd // by key
	panicIn  string
}

func (r recorder) Init() tea.Cmd {
	if r.panicIn == "Init" {
		explode()
	}
	return r.commands["init"]
}

func (r recorder) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	name := fmt.Sprint(msg)
	if r.panicIn == "Update" && name == "!" {
		explode()
	}
	r.seen = append(slices.Clip(r.seen), name)
	return r, r.commands[name]
}

func (r recorder) View() tea.View {
	if r.panicIn == "View" && slices.Contains(r.seen, "!") {
		explode()
	}
	return tea.NewView(r.String())
}

func (r recorder) String() string { return strings.Join(r.seen, " ") }

func explode() tea.Msg { panic("boom") }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// connection is a running program and its terminal.
type connection struct {
	*termtest.Screen
	t       *testing.T
	keys    *io.PipeWriter
	resized chan Size
	cancel  context.CancelCauseFunc
	writes  int
	onWrite func() error

	ended bool
	final tea.Model
	err   error
}

func connect(t *testing.T, model tea.Model) *connection {
	in, keys := io.Pipe()
	ctx, cancel := context.WithCancelCause(t.Context())
	c := &connection{Screen: termtest.New(t, 80, 24), t: t, keys: keys, resized: make(chan Size, 1), cancel: cancel}
	t.Cleanup(func() { keys.Close() })
	fmt.Fprint(c.Screen, "$ ssh")
	out := writerFunc(func(p []byte) (int, error) {
		c.writes++
		if c.onWrite != nil {
			if err := c.onWrite(); err != nil {
				return 0, err
			}
		}
		return c.Write(p)
	})
	go func() {
		c.final, c.err = Run(ctx, model, &Terminal{In: in, Out: out, Size: Size{80, 24}, Resized: c.resized})
		c.ended = true
	}()
	synctest.Wait()
	return c
}

func (c *connection) send(input string) {
	fmt.Fprint(c.keys, input)
	synctest.Wait()
}

func (c *connection) wantText(want string) {
	c.t.Helper()
	if synctest.Wait(); c.Text() != want {
		c.t.Errorf("the screen shows %q, want %q", c.Text(), want)
	}
}

// wantEnd checks the last model and the terminal, and returns Run's error.
func (c *connection) wantEnd(seen string) error {
	c.t.Helper()
	if synctest.Wait(); !c.ended {
		c.t.Fatal("the program is still running")
	}
	if got := fmt.Sprint(c.final); got != seen {
		c.t.Errorf("the last model saw %q, want %q", got, seen)
	}
	if c.AltScreen() || !c.CursorVisible() || c.Text() != "$ ssh" {
		c.t.Errorf("the terminal was not restored: %q", c.Raw())
	}
	return c.err
}

func TestKeysArePaintedAtOnceInOneWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, recorder{commands: map[string]tea.Cmd{"init": func() tea.Msg { return "hello" }}})
		c.wantText("{80 24} hello")
		if !c.AltScreen() || c.CursorVisible() {
			t.Errorf("the terminal was not set up: %q", c.Raw())
		}
		c.writes = 0
		c.send("12\r56\r\x03")
		c.wantText("{80 24} hello 1 2 enter 5 6 enter ctrl+c")
		time.Sleep(time.Hour)
		if synctest.Wait(); c.writes != 1 {
			t.Errorf("a burst and an idle hour took %d writes", c.writes)
		}
	})
}

type waitingRecorder struct {
	tea.Model
	news  chan struct{}
	alarm *time.Timer
}

func (w waitingRecorder) Wakes() (<-chan struct{}, <-chan time.Time) { return w.news, w.alarm.C }

func TestAWaiterIsWokenByEachPieceOfNewsAndByItsAlarm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := waitingRecorder{recorder{}, make(chan struct{}), time.NewTimer(time.Minute)}
		c := connect(t, w)
		w.news <- struct{}{}
		w.news <- struct{}{}
		c.wantText("{80 24} {} {}")
		time.Sleep(time.Minute)
		c.wantText("{80 24} {} {} {}")
	})
}

func TestEscapeTimer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, recorder{})
		c.send("\x1b")
		time.Sleep(keyboard.EscapeWait / 2)
		c.send("[")
		time.Sleep(keyboard.EscapeWait * 2)
		c.send("A\x1b")
		c.wantText("{80 24} up")
		time.Sleep(keyboard.EscapeWait)
		c.wantText("{80 24} up esc")
		c.send("\x1b]11;never ends")
		time.Sleep(keyboard.ReplyWait)
		synctest.Wait()
		c.send("1")
		c.wantText("{80 24} up esc 1")
	})
}

func TestRepaint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, recorder{})
		fmt.Fprint(c.Screen, "\x1b[Hnoise\r\nmore noise")
		c.send("\x0c")
		c.wantText("{80 24}")
	})
}

func TestWindowSizes(t *testing.T) {
	for size, want := range map[Size]string{
		{0, 0}: "{80 24}", {-1, 30}: "{80 30}", {1, 1}: "{1 1}", {500, 200}: "{500 200}", {65535, 65535}: "{500 200}",
	} {
		final, err := Run(t.Context(), recorder{}, &Terminal{In: strings.NewReader(""), Out: io.Discard, Size: size})
		if fmt.Sprint(final) != want || err != nil {
			t.Errorf("%v: the model saw %v, %v; want %s", size, final, err, want)
		}
	}
}

func TestZeroInAResizeIsIgnored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, recorder{})
		for _, size := range []Size{{80, 24}, {70, 20}, {0, 0}, {0, 21}, {65535, 0}} { // SSH repeats the first size
			c.resized <- size
		}
		c.wantText("{80 24} {70 20} {70 21} {500 21}")
	})
}

func TestTheLatestSizeFollowsAStuckWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, recorder{})
		release := make(chan struct{})
		c.onWrite = func() error { <-release; return nil }
		c.send("1")
		for width := 1; width <= 100; width++ {
			select { // as the server sends
			case <-c.resized:
			default:
			}
			c.resized <- Size{width, 24}
			synctest.Wait()
		}
		close(release)
		c.wantText("{80 24} 1 {1 24} {100 24}")
	})
}

func TestKeysBehindAStuckWriteAreDroppedAfterACancel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, recorder{})
		release := make(chan struct{})
		c.onWrite = func() error { <-release; return nil }
		for _, key := range []string{"1", "2", "3"} {
			c.send(key)
		}
		c.cancel(io.ErrNoProgress)
		synctest.Wait()
		close(release)
		if err := c.wantEnd("{80 24} 1"); !errors.Is(err, io.ErrNoProgress) {
			t.Errorf("got %v", err)
		}
	})
}

func TestEnds(t *testing.T) {
	kicked := errors.New("kicked")
	for name, end := range map[string]struct {
		cause func(*connection)
		seen  string
		err   error
	}{
		"quit, with keys behind it": {func(c *connection) { c.send("q23") }, "{80 24} 1 q", nil},
		"end of input":              {func(c *connection) { c.send("\x1b"); c.keys.Close() }, "{80 24} 1 esc", nil},
		"broken input": {func(c *connection) { c.keys.CloseWithError(io.ErrUnexpectedEOF) }, "{80 24} 1",
			nil},
		"no more resizes": {func(c *connection) { close(c.resized) }, "{80 24} 1", nil},
		"cancel":          {func(c *connection) { c.cancel(kicked) }, "{80 24} 1", kicked},
		"failed write": {func(c *connection) {
			c.onWrite = func() error { c.onWrite = nil; return io.ErrClosedPipe }
			c.send("2")
		}, "{80 24} 1 2", io.ErrClosedPipe},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := connect(t, recorder{commands: map[string]tea.Cmd{"q": tea.Quit}})
				c.send("1")
				end.cause(c)
				if err := c.wantEnd(end.seen); !errors.Is(err, end.err) {
					t.Errorf("got %v, want %v", err, end.err)
				}
			})
		})
	}
}

func TestPipedInputIsHandledAndPaintedToTheEnd(t *testing.T) {
	var out strings.Builder
	in := strings.NewReader(strings.Repeat("\x1b[I", 5000) + "12\r\n34\r\n\x1b[A!")
	final, err := Run(t.Context(), recorder{}, &Terminal{In: in, Out: &out})
	if fmt.Sprint(final) != "{80 24} 1 2 enter 3 4 enter up !" || err != nil ||
		!strings.Contains(out.String(), "up !") {
		t.Errorf("the model saw %v, %v, and the terminal %q", final, err, out.String())
	}
}

func TestCancelledBeforeTheStart(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(io.ErrNoProgress)
	var out strings.Builder
	final, err := Run(ctx, recorder{}, &Terminal{In: strings.NewReader("1"), Out: &out})
	if final == nil || !errors.Is(err, io.ErrNoProgress) || out.Len() > 0 {
		t.Errorf("got %v, %v and wrote %q", final, err, out.String())
	}
}

func TestPanics(t *testing.T) {
	nothing := func() tea.Msg { return nil }
	on := func(cmd tea.Cmd) recorder { return recorder{commands: map[string]tea.Cmd{"!": cmd}} }
	for name, c := range map[string]struct {
		model recorder
		seen  string
	}{
		"Init":     {recorder{panicIn: "Init"}, ""},
		"Update":   {recorder{panicIn: "Update"}, "{80 24} 1"},
		"View":     {recorder{panicIn: "View"}, "{80 24} 1 !"},
		"command":  {on(explode), "{80 24} 1 !"},
		"batch":    {on(tea.Batch(nothing, explode)), "{80 24} 1 !"},
		"sequence": {on(tea.Sequence(nothing, tea.Batch(nothing, tea.Sequence(nothing, explode)))), "{80 24} 1 !"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				conn := connect(t, c.model)
				if !conn.ended {
					conn.send("1!")
				}
				// Bubble Tea's own recovery, which prints, gives neither the value nor the stack.
				if err := fmt.Sprint(conn.wantEnd(c.seen)); !strings.Contains(err, "boom") ||
					!strings.Contains(err, "painter.explode") {
					t.Errorf("got %s, want the panic and its stack", err)
				}
			})
		})
	}
}
