// Package painter runs a Bubble Tea model on a byte stream, cheaply enough to
// give each of thousands of connections its own program.
//
// Bubble Tea's renderer keeps cell buffers and a key table for each program and
// draws on a timer. The painter switches it off, remembers only the lines of the
// last frame, and writes what changed as soon as a key has been handled. While
// the player does not type, the program is stopped and only its model is kept.
//
// Models stay ordinary. They get a [tea.WindowSizeMsg] before anything else,
// then [tea.KeyPressMsg] values and the results of their own commands; a paste
// arrives as the keys that it spells, and one key is keyboard.UndoEscape. Of a
// [tea.View], only the content counts. It is drawn on the alternate screen with
// no cursor, clipped to the window, and no escape sequence in it but colors and
// text attributes reaches the terminal.
package painter

import (
	"cmp"
	"context"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/tools/stack"
)

const maxWidth, maxHeight = 500, 200

// Size is a window's size in cells.
type Size struct{ Width, Height int }

// or takes from known each dimension that s leaves at zero.
func (s Size) or(known Size) Size {
	return Size{cmp.Or(max(s.Width, 0), known.Width), cmp.Or(max(s.Height, 0), known.Height)}
}

// usable fills in what a client left at zero and caps what it exaggerated.
func (s Size) usable() Size {
	s = s.or(Size{80, 24})
	return Size{min(s.Width, maxWidth), min(s.Height, maxHeight)}
}

// Terminal is the far end of a connection, in raw mode.
type Terminal struct {
	In io.Reader
	// Out needs a deadline of its own, as nothing can interrupt a write.
	Out  io.Writer
	Size Size
	// Resized may be nil. It is not read during a write, so a sender that must not
	// wait keeps only the latest size in it. Run ends when it is closed.
	Resized <-chan Size
	// Profile is what the terminal can show. Colors beyond it are downsampled.
	Profile colorprofile.Profile
	// Page, if set, takes the place of In and Out.
	Page Page
}

// Waiter is a model that waits for news or an alarm, and gets a WakeMsg for each.
// The goroutine that watches the window does the waiting, where a command would take one more.
type Waiter interface {
	Wakes() (news <-chan struct{}, alarm <-chan time.Time)
}

// WakeMsg says that something came on one of a Waiter's channels.
type WakeMsg struct{}

// Run runs model until it quits, input ends or something fails. It always
// returns the last model and leaves the terminal as it found it.
//
// The error is nil after [tea.Quit] or at the end of input, by when every key
// has been handled and painted. Otherwise it is the cause of ctx, a write
// error, or a panic in the model or one of its commands, with the stack.
//
// A read from terminal.In may still be waiting when Run returns, until the
// caller closes the stream. So may the model's commands, which nothing can stop
// from outside.
func Run(ctx context.Context, model tea.Model, terminal *Terminal) (final tea.Model, err error) {
	if ctx.Err() != nil {
		return model, context.Cause(ctx)
	}
	a := newAdapter(model, terminal)
	if terminal.Page == nil {
		go a.inbox.read(terminal.In)
	}
	a.watch(ctx, terminal)
	a.stopProgram()
	close(a.inbox.closed)
	a.stopKeyTimer()
	return a.model, cmp.Or(context.Cause(ctx), a.failure, a.screen.restore())
}

func newAdapter(model tea.Model, terminal *Terminal) *adapter {
	return &adapter{model: model, inbox: newInbox(), page: terminal.Page, screen: screen{
		out:     terminal.Out,
		size:    terminal.Size.usable(),
		profile: terminal.Profile,
	}}
}

// watch passes on every message until the model quits or ctx ends.
func (a *adapter) watch(ctx context.Context, terminal *Terminal) {
	var news <-chan struct{}
	var alarm <-chan time.Time
	if waiter, ok := a.model.(Waiter); ok {
		news, alarm = waiter.Wakes()
	}
	var keys <-chan []tea.KeyPressMsg
	if terminal.Page != nil {
		keys = terminal.Page.Keys()
	}
	resized, cancelled := terminal.Resized, ctx.Done()
	var msg tea.Msg = startMsg{}
	pass := func() { a.pass(ctx, msg) } // made once, so that this goroutine does not allocate
	for msg != (tea.QuitMsg{}) && ctx.Err() == nil {
		stack.Borrow(pass)
		select {
		case <-cancelled:
		case msg = <-a.inbox.messages:
		case msg = <-keys:
		case <-news:
			msg = WakeMsg{}
		case <-alarm:
			msg = WakeMsg{}
		case <-a.program.quiet:
			msg = quietMsg{}
		case size, open := <-resized:
			if msg = resizedMsg(size); !open {
				msg, resized = hangUpMsg{}, nil
			}
		}
	}
}
