// Package console reads lines from a client and writes text to it, on a pipe
// or on a raw terminal. It knows nothing of the game.
package console

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/tools/columns"
	"codebreaker/internal/tools/problem"
)

// stderrLead is how long stdout waits after a write to stderr. OpenSSH shows stdout first when it
// receives both at once, which would put a prompt above the greeting or the hint that came before it.
const stderrLead = 15 * time.Millisecond

// A flood of lines is answered in batches, as a write costs far more than a reply.
const (
	batchTime       = 10 * time.Millisecond // between writes, while more lines are at hand
	orderedSwitches = 32                    // after so many in one batch, stdout and stderr are no longer kept in step
)

const (
	mostReadAhead = 64 << 10 // bytes
	openingBytes  = 4        // enough to recognize UTF-16
)

// Mode says what is at the other end.
type Mode struct {
	Terminal bool // a PTY: keys are edited into lines, and lines end with CRLF
	Person   bool // a person reads it, so a Terminal echoes, and stdout and stderr are kept in order
	ASCII    bool // the client cannot show other characters
}

// Typed reports whether a person types the lines at a terminal.
func (m Mode) Typed() bool { return m.Terminal && m.Person }

// Console is one client's three streams. Output is buffered until the console
// waits or is flushed, so that one step of a game is one write. It is for one
// goroutine.
type Console struct {
	// Out and Err write text to the client's stdout and stderr. Verbatim writes
	// to stdout without Mode.ASCII, for data that goes to a file.
	Out, Err, Verbatim io.Writer

	mode           Mode
	stdout, stderr output
	last           *output // where the latest text went
	switches       int     // between stdout and stderr, since the console last had to wait
	held           bool    // Hold is running, so output is only buffered
	failure        error   // the first write that failed

	in          io.Reader
	chunks      chan []byte // from the reading goroutine; nil until it starts
	unread      []byte
	ended       bool   // the input has ended
	interactive bool   // Scripted waited in vain for the end, and no input has come since
	early       int    // bytes of unread that came before MarkEarly
	opening     []byte // the first few bytes of input, which show its encoding
	editor      editor
	hidden      bool // the line being typed is off the screen, to make way for output
}

// New returns a console. It reads nothing until the first Wait.
func New(in io.Reader, stdout, stderr io.Writer, mode Mode) *Console {
	c := &Console{mode: mode, in: in, stdout: output{writer: stdout}, stderr: output{writer: stderr}}
	c.Out = stream{console: c, to: &c.stdout}
	c.Err = stream{console: c, to: &c.stderr}
	c.Verbatim = stream{console: c, to: &c.stdout, verbatim: true}
	c.editor = editor{terminal: mode.Terminal, ascii: mode.ASCII}
	return c
}

// Mode returns the mode that the console was made with.
func (c *Console) Mode() Mode { return c.mode }

// Say writes a line to stdout.
func (c *Console) Say(format string, args ...any) { fmt.Fprintf(c.Out, format+"\n", args...) }

// Aside writes a line to stderr.
func (c *Console) Aside(format string, args ...any) { fmt.Fprintf(c.Err, format+"\n", args...) }

// Flush writes what has been buffered. It returns the first error of any write.
func (c *Console) Flush() error {
	if len(c.stderr.buffered) > 0 {
		c.write(&c.stderr)
	}
	if len(c.stdout.buffered) > 0 {
		if c.mode.Person && len(c.unread) == 0 && !c.ended && c.switches <= orderedSwitches {
			time.Sleep(stderrLead - time.Since(c.stderr.written))
		}
		c.write(&c.stdout)
	}
	return c.failure
}

// Hold runs write with all its output buffered, so that it never waits for the client.
func (c *Console) Hold(write func()) {
	c.held = true
	defer func() { c.held = false }()
	write()
}

func (c *Console) write(to *output) {
	if _, err := to.writer.Write(to.buffered); c.failure == nil {
		c.failure = err
	}
	to.buffered, to.written = to.buffered[:0], time.Now()
}

func (c *Console) buffer(text []byte, to *output) {
	const mostBuffered = 32 << 10
	if len(text) == 0 {
		return
	}
	if to != c.last {
		c.switches++
	}
	if !c.held && (to != c.last && c.switches <= orderedSwitches || len(to.buffered) > mostBuffered) {
		c.Flush()
	}
	c.last, to.buffered = to, append(to.buffered, text...)
}

// output is stdout or stderr, with what waits to be written to it.
type output struct {
	writer   io.Writer
	buffered []byte
	written  time.Time
}

type stream struct {
	console  *Console
	to       *output
	verbatim bool
}

func (s stream) Write(text []byte) (int, error) {
	c, written := s.console, len(text)
	if c.mode.Typed() && !c.hidden {
		c.buffer(c.editor.erasure(), &c.stdout)
		c.hidden = true
	}
	if c.mode.ASCII && !s.verbatim {
		text = toASCII(text)
	}
	if c.mode.Terminal {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	c.buffer(text, s.to)
	return written, nil
}

// toASCII puts a question mark in each cell that other characters would take, so
// that columns stay where they are.
func toASCII(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		if text[0] <= unicode.MaxASCII {
			out, text = append(out, text[0]), text[1:]
			continue
		}
		cluster, _ := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		out, text = append(out, bytes.Repeat([]byte("?"), columns.Width(string(cluster)))...), text[len(cluster):]
	}
	return out
}

// Kind says what ended a Wait.
type Kind int

// The kinds of input.
const (
	Woken     Kind = iota // the wake channel fired
	Line                  // a line came
	LongLine              // a line of more than MaxLine bytes came; its text is dropped
	End                   // end of input
	Interrupt             // Ctrl+C, or Ctrl+D on an empty line
)

// Input is what a Wait came back with.
type Input struct {
	Kind Kind
	Text string // of a Line, without its ending
	// Early is set for a Line that had begun to arrive by the last MarkEarly.
	Early bool
}

// Wait returns the next line, or flushes and waits for one or for a wake. End comes
// once; after it only a wake ends the wait. The error is ctx's cause, a
// failed write, or input in an encoding that is not read.
func (c *Console) Wait(ctx context.Context, wake <-chan struct{}) (Input, error) {
	c.startReading(ctx)
	if c.hidden {
		c.buffer(c.editor.shown(), &c.stdout)
		c.hidden = false
	}
	for {
		if len(c.unread) == 0 || time.Since(c.stdout.written) > batchTime {
			if err := c.Flush(); err != nil {
				return Input{}, err
			}
		}
		if ctx.Err() != nil {
			return Input{}, context.Cause(ctx)
		}
		if err := c.checkEncoding(); err != nil {
			return Input{}, err
		}
		if len(c.unread) > 0 {
			if input, ok := c.edit(); ok {
				return input, nil
			}
			continue
		}
		chunks := c.chunks
		if c.ended {
			if input, ok := c.editor.finish(); ok {
				c.echo()
				return input, nil
			}
			chunks = nil
		}
		c.switches = 0
		select {
		case <-ctx.Done():
		case <-wake:
			return Input{Kind: Woken}, nil
		case c.unread = <-chunks:
			c.ended, c.interactive = c.unread == nil, false
			c.editor.arrive()
			c.opening = append(c.opening, c.unread[:min(len(c.unread), openingBytes-len(c.opening))]...)
		}
	}
}

// Exhausted reports whether Wait has returned End, so that no line will come.
func (c *Console) Exhausted() bool { return c.editor.finished }

// Pause flushes and waits for a wake. Unlike Wait, it leaves lines unread.
func (c *Console) Pause(ctx context.Context, wake <-chan struct{}) error {
	if err := c.Flush(); err != nil {
		return err
	}
	c.switches = 0
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-wake:
		return nil
	}
}

// Scripted reports whether the whole input has already arrived, as it does from
// a file or from printf. It reads ahead for a moment to find out, so it is for
// use after a Wait.
func (c *Console) Scripted() bool {
	c.Flush()
	if !c.interactive {
		c.interactive = readAhead(c, mostReadAhead, time.After(500*time.Millisecond))
	}
	return c.ended
}

// MarkEarly flushes, and marks as Early each line that has begun to arrive by the given
// time, or by now if that is later. Such a line cannot be an answer to what is said next.
func (c *Console) MarkEarly(until time.Time) {
	c.Flush()
	readAhead(c, mostReadAhead, time.After(max(time.Until(until), time.Millisecond)))
	c.early, c.editor.early = len(c.unread), true
}

// readAhead adds to the unread input until it ends, there are enough bytes, or stop fires.
func readAhead[T any](c *Console, enough int, stop <-chan T) (stopped bool) {
	for !c.ended && len(c.unread) < enough {
		select {
		case chunk := <-c.chunks:
			c.unread, c.ended = append(c.unread, chunk...), chunk == nil
		case <-stop:
			return true
		}
	}
	return false
}

// checkEncoding refuses UTF-16, which is known by its byte order mark, or else by
// a zero in every other byte.
func (c *Console) checkEncoding() error {
	b := c.opening
	marked := bytes.HasPrefix(b, []byte{0xff, 0xfe}) || bytes.HasPrefix(b, []byte{0xfe, 0xff})
	zerosFrom := func(i int) bool { return b[i] == 0 && b[i+2] == 0 && b[1-i] != 0 && b[3-i] != 0 }
	if marked || len(b) == openingBytes && (zerosFrom(0) || zerosFrom(1)) {
		return problem.New(problem.Usage, "the input is in UTF-16, as PowerShell's > writes it; save it as UTF-8")
	}
	return nil
}

// edit feeds the editor until it has a line. What follows stays unread, so a
// burst is echoed and answered as if it had been typed slowly.
func (c *Console) edit() (input Input, ok bool) {
	for len(c.unread) > 0 && !ok {
		if len(c.editor.line) == 0 {
			c.editor.early = c.early > 0
		}
		c.early = max(c.early-1, 0)
		input, ok = c.editor.feed(c.unread[0])
		c.unread = c.unread[1:]
	}
	c.echo()
	return input, ok
}

func (c *Console) echo() {
	if c.mode.Typed() {
		c.buffer(c.editor.echo, &c.stdout)
	}
	c.editor.echo = c.editor.echo[:0]
}

func (c *Console) startReading(ctx context.Context) {
	if c.chunks == nil {
		c.chunks = make(chan []byte)
		go read(ctx, c.in, c.chunks)
	}
}

// read sends what it reads, and closes chunks at the end of input.
func read(ctx context.Context, in io.Reader, chunks chan<- []byte) {
	defer close(chunks)
	buffer := make([]byte, 512)
	for {
		n, err := in.Read(buffer)
		if n > 0 {
			select {
			case chunks <- bytes.Clone(buffer[:n]):
			case <-ctx.Done():
				return
			}
		}
		if err != nil {
			return
		}
	}
}
