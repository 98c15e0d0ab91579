// Package painter runs a Bubble Tea model on a byte stream, cheaply enough to
// give each of thousands of connections its own program.
//
// Bubble Tea's renderer keeps cell buffers and a key table for each program and
// draws on a timer. The painter switches it off, remembers only the lines of the
// last frame, and writes what changed as soon as a key has been handled.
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
	a := newAdapter(ctx, model, terminal)
	defer a.over.Store(true)
	if terminal.Page == nil {
		go a.read(terminal.In)
	}
	// The program's frames and the caller's would not fit one stack of 4 KiB.
	ended := make(chan error)
	go func() {
		_, err := a.program.Run()
		ended <- err
	}()
	err = a.watch(ended, model, terminal.Size, terminal.Resized)
	a.stopKeyTimer()
	return a.model, cmp.Or(context.Cause(ctx), a.failure, err, a.screen.restore())
}

func newAdapter(ctx context.Context, model tea.Model, terminal *Terminal) *adapter {
	a := &adapter{model: model, page: terminal.Page, screen: screen{
		out:     terminal.Out,
		size:    terminal.Size.usable(),
		profile: terminal.Profile,
	}}
	a.program = tea.NewProgram(a,
		tea.WithContext(ctx),
		tea.WithoutRenderer(),
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutSignalHandler(),
		tea.WithEnvironment([]string{}), // or each program would copy the daemon's
		tea.WithColorProfile(terminal.Profile),
	)
	return a
}
