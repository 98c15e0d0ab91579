package painter

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime/debug"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/tools/keyboard"
	"codebreaker/internal/tools/stack"
)

// The adapter's messages to itself.
type (
	startMsg   struct{}        // the connection has begun
	inputMsg   string          // bytes from the terminal
	pauseMsg   int             // nothing has followed the input with this number
	resizedMsg Size            // the window has changed
	quietMsg   struct{}        // the program has not been needed for quietTime
	hangUpMsg  struct{}        // the terminal has gone
	panicMsg   struct{ error } // from a command
)

// adapter is the model that Bubble Tea sees. It stands between the terminal and
// the real model. It belongs to the program while one runs, and otherwise to Run.
type adapter struct {
	model   tea.Model
	inbox   inbox
	program program

	keyboard keyboard.Decoder
	inputs   int
	keyTimer *time.Timer

	page    Page // nil on a terminal
	screen  screen
	stale   bool  // the model may have changed since the last frame
	ended   bool  // the model has quit or panicked, and gets no more messages
	failure error // the first panic or failed write
}

// Init is called by each program in turn. Even with no renderer, Bubble Tea starts a goroutine that
// ticks after each message. This ends it, and cannot fail, as there is no terminal to restore.
func (a *adapter) Init() tea.Cmd {
	_ = a.program.running.ReleaseTerminal()
	return nil
}

func (a *adapter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd, given := msg.(tea.Cmd) // from a step that was taken without a program
	if !given {
		stack.Borrow(func() { cmd = a.step(msg) })
	}
	return a, a.inbox.collect(cmd)
}

// View is empty, as step has painted.
func (a *adapter) View() tea.View { return tea.View{} }

// step handles a message, and paints what it has changed.
func (a *adapter) step(msg tea.Msg) (cmd tea.Cmd) {
	// Bubble Tea would print a panic to the daemon's stderr, and lose the model.
	defer func() {
		if value := recover(); value != nil {
			a.abort(panicError(value))
		}
		if a.failure != nil {
			cmd = tea.Quit
		}
	}()
	cmd = a.handle(msg)
	if err := a.paint(); err != nil {
		a.abort(err)
	}
	return cmd
}

func (a *adapter) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case startMsg:
		return tea.Batch(a.model.Init(), a.deliverSize())
	case inputMsg:
		// A whole burst is handled within one Update, so that it costs one frame.
		var cmds []tea.Cmd
		for index := range len(msg) {
			if cmd := a.press(a.keyboard.Feed(msg[index])); cmd != nil {
				cmds = append(cmds, cmd)
			}
		}
		a.restartKeyTimer()
		return tea.Batch(cmds...)
	case []tea.KeyPressMsg:
		return a.press(msg)
	case pauseMsg:
		if int(msg) != a.inputs {
			return nil
		}
		return a.press(a.keyboard.Pause())
	case hangUpMsg:
		return tea.Batch(a.press(a.keyboard.Pause()), tea.Quit)
	case panicMsg:
		a.abort(msg.error)
		return nil
	case resizedMsg:
		// A dimension of zero is unknown, and keeps the last one (RFC 4254, 6.2).
		size := Size(msg).or(a.screen.size).usable()
		if size == a.screen.size {
			return nil
		}
		a.screen.resize(size)
		return a.deliverSize()
	}
	return a.deliver(msg)
}

func (a *adapter) press(keys []tea.KeyPressMsg) (cmd tea.Cmd) {
	for _, key := range keys {
		if key.Code == 'l' && key.Mod == tea.ModCtrl {
			a.screen.invalidate()
			a.stale = true
		} else if keyboard.Printable(key) {
			cmd = tea.Batch(cmd, a.deliver(key))
		}
	}
	return cmd
}

func (a *adapter) deliverSize() tea.Cmd {
	return a.deliver(tea.WindowSizeMsg{Width: a.screen.size.Width, Height: a.screen.size.Height})
}

func (a *adapter) deliver(msg tea.Msg) (cmd tea.Cmd) {
	if a.ended {
		return nil
	}
	a.model, cmd = a.model.Update(msg)
	a.stale = true
	// Quit takes a moment to come back as a message. Keys behind it in the same
	// burst must not slip in, as they would not have if typed slowly.
	a.ended = isQuit(cmd)
	return cmd
}

func isQuit(cmd tea.Cmd) bool {
	return reflect.ValueOf(cmd).Pointer() == reflect.ValueOf(tea.Quit).Pointer()
}

func (a *adapter) paint() error {
	if !a.stale {
		return nil
	}
	a.stale = false
	if a.page != nil {
		return a.page.Show(a.model, a.screen.size)
	}
	return a.screen.paint(LinesOf(a.model))
}

func (a *adapter) restartKeyTimer() {
	a.stopKeyTimer()
	a.inputs++
	if timeout := a.keyboard.Timeout(); timeout > 0 {
		pause := pauseMsg(a.inputs)
		a.keyTimer = time.AfterFunc(timeout, func() { a.inbox.post(pause) })
	}
}

func (a *adapter) stopKeyTimer() {
	if a.keyTimer != nil {
		a.keyTimer.Stop()
	}
}

func (a *adapter) abort(err error) {
	a.ended, a.stale, a.failure = true, false, cmp.Or(a.failure, err)
}

func panicError(value any) error {
	return fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
}
