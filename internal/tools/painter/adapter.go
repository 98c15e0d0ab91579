package painter

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"runtime/debug"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/tools/keyboard"
	"codebreaker/internal/tools/stack"
)

// The adapter's messages to itself.
type (
	startMsg   struct{}        // the program has begun
	inputMsg   string          // bytes from the terminal
	pauseMsg   int             // nothing has followed the input with this number
	resizedMsg Size            // the window has changed
	hangUpMsg  struct{}        // the terminal has gone
	panicMsg   struct{ error } // from a command
)

// adapter is the model that Bubble Tea sees. It stands between the terminal and
// the real model, and belongs to the program's goroutine.
type adapter struct {
	model   tea.Model
	program *tea.Program
	over    atomic.Bool // Run has returned

	keyboard keyboard.Decoder
	inputs   int
	keyTimer *time.Timer

	page    Page // nil on a terminal
	screen  screen
	stale   bool  // the model may have changed since the last frame
	ended   bool  // the model has quit or panicked, and gets no more messages
	failure error // the first panic or failed write
}

func (a *adapter) read(in io.Reader) {
	buffer := make([]byte, 256)
	for !a.over.Load() {
		n, err := in.Read(buffer)
		if n > 0 {
			a.program.Send(inputMsg(buffer[:n]))
		}
		if err != nil {
			a.program.Send(hangUpMsg{})
			return
		}
	}
}

// watch passes on a Waiter's wakes, a Page's keys, and each new size, until the program has
// ended. A dimension of zero is unknown, and keeps the last one (RFC 4254, 6.2).
func (a *adapter) watch(ended <-chan error, model tea.Model, last Size, resized <-chan Size) error {
	var news <-chan struct{}
	var alarm <-chan time.Time
	if waiter, ok := model.(Waiter); ok {
		news, alarm = waiter.Wakes()
	}
	var keys <-chan []tea.KeyPressMsg
	if a.page != nil {
		keys = a.page.Keys()
	}
	for {
		select {
		case err := <-ended:
			return err
		case burst := <-keys:
			a.program.Send(burst)
		case <-news:
			a.program.Send(WakeMsg{})
		case <-alarm:
			a.program.Send(WakeMsg{})
		case size, open := <-resized:
			if !open {
				a.program.Send(hangUpMsg{})
				return <-ended
			}
			if next := size.or(last); next != last {
				last = next
				a.program.Send(resizedMsg(next))
			}
		}
	}
}

func (a *adapter) Init() tea.Cmd {
	// Even with no renderer, Bubble Tea keeps a goroutine that ticks after each
	// message. This ends it, and cannot fail, as there is no terminal to restore.
	_ = a.program.ReleaseTerminal()
	return a.step(startMsg{})
}

func (a *adapter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case tea.WindowSizeMsg, tea.ColorProfileMsg, tea.EnvMsg:
		return a, nil // Bubble Tea's first messages, which come in any order and know no terminal
	}
	return a, a.step(msg)
}

// View is empty, as step has painted.
func (a *adapter) View() tea.View { return tea.View{} }

// step handles a message, and paints what it has changed.
func (a *adapter) step(msg tea.Msg) (cmd tea.Cmd) {
	stack.Borrow(func() {
		defer a.recoverPanic()
		cmd = recoverIn(a.handle(msg))
		if err := a.paint(); err != nil {
			a.abort(err)
		}
	})
	if a.failure != nil {
		return tea.Quit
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
		a.screen.resize(Size(msg).usable())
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
		a.keyTimer = time.AfterFunc(timeout, func() { a.program.Send(pause) })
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

// recoverPanic keeps a panic from Bubble Tea, which would print it to the daemon's
// stderr and lose the model.
func (a *adapter) recoverPanic() {
	if value := recover(); value != nil {
		a.abort(panicError(value))
	}
}

// recoverIn turns a panic in cmd, or in the commands that it returns, into Run's
// error.
func recoverIn(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		defer func() {
			if value := recover(); value != nil {
				msg = panicMsg{panicError(value)}
			}
		}()
		return recoverInNested(cmd())
	}
}

// recoverInNested reaches into tea.Batch and tea.Sequence. The latter's message has
// no exported type, hence the reflection.
func recoverInNested(msg tea.Msg) tea.Msg {
	list := reflect.ValueOf(msg)
	if list.Kind() != reflect.Slice || list.Type().Elem() != reflect.TypeFor[tea.Cmd]() {
		return msg
	}
	wrapped := make([]tea.Cmd, list.Len())
	for index := range wrapped {
		wrapped[index] = recoverIn(list.Index(index).Interface().(tea.Cmd))
	}
	return reflect.ValueOf(wrapped).Convert(list.Type()).Interface()
}

func panicError(value any) error {
	return fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
}
