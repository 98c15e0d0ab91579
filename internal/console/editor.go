package console

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// MaxLine is the longest line, in bytes.
const MaxLine = 4 << 10

const (
	ctrlC = ansi.ETX
	ctrlD = ansi.EOT
	ctrlU = ansi.NAK
)

// editor turns bytes into lines. On a terminal it also edits and echoes them,
// without ever writing an escape byte, so it suits a dumb terminal too.
type editor struct {
	terminal, ascii bool

	line     []byte
	partial  []byte // the start of a UTF-8 character
	overflow bool
	afterCR  bool
	begun    bool // a line has been given
	finished bool // End has been given
	escape   escape
	echo     []byte // for the console to write
}

// press takes one byte, and reports whether it completed an input.
func (e *editor) press(b byte) (Input, bool) {
	afterCR := e.afterCR
	e.afterCR = b == '\r'
	switch {
	case b == '\n' && afterCR:
	case b == '\n' || b == '\r':
		return e.submit(), true
	case !e.terminal:
		e.add([]byte{b})
	case b == ctrlC, b == ctrlD && len(e.line) == 0:
		e.submit()
		return Input{Kind: Interrupt}, true
	case e.escape.swallows(b):
	case b == ansi.BS || b == ansi.DEL:
		_, size := utf8.DecodeLastRune(e.line)
		e.remove(size)
	case b == ctrlU:
		e.remove(len(e.line))
		e.overflow = false
	case b == '\t':
		e.typed(' ')
	case b >= ' ':
		e.typed(b)
	}
	return Input{}, false
}

// finish gives the last line if it had no ending, then End, then nothing.
func (e *editor) finish() (Input, bool) {
	if len(e.line) > 0 {
		return e.submit(), true
	}
	first := !e.finished
	e.finished = true
	return Input{Kind: End}, first
}

func (e *editor) submit() Input {
	if !e.begun {
		// PowerShell and Windows editors put a byte order mark before what they pipe or save.
		e.line, e.begun = bytes.TrimPrefix(e.line, []byte("\ufeff")), true
	}
	input := Input{Kind: Line, Text: string(e.line)}
	if e.overflow {
		input = Input{Kind: LongLine}
	}
	e.line, e.partial, e.overflow, e.escape = nil, nil, false, escape{}
	e.echo = append(e.echo, "\r\n"...)
	return input
}

// typed gathers the bytes of a character, and adds it once it is whole.
func (e *editor) typed(b byte) {
	if utf8.RuneStart(b) && len(e.partial) > 0 {
		e.partial = e.partial[:0]
		e.put(utf8.RuneError)
	}
	e.partial = append(e.partial, b)
	if utf8.FullRune(e.partial) {
		c, _ := utf8.DecodeRune(e.partial)
		e.partial = e.partial[:0]
		e.put(c)
	}
}

func (e *editor) put(c rune) {
	if character := utf8.AppendRune(nil, c); e.add(character) {
		e.echo = append(e.echo, e.display(character)...)
	}
}

func (e *editor) add(text []byte) bool {
	e.overflow = e.overflow || len(e.line)+len(text) > MaxLine
	if !e.overflow {
		e.line = append(e.line, text...)
	}
	return !e.overflow
}

func (e *editor) remove(size int) {
	keep := len(e.line) - size
	e.echo = append(e.echo, rubOut(e.display(e.line[keep:]))...)
	e.line = e.line[:keep]
}

// shown is the line as it stands on the screen, and erasure takes it off.
func (e *editor) shown() []byte   { return e.display(e.line) }
func (e *editor) erasure() []byte { return rubOut(e.shown()) }

func (e *editor) display(text []byte) []byte {
	return bytes.Map(func(c rune) rune {
		if !unicode.IsGraphic(c) || e.ascii && c > unicode.MaxASCII {
			return '?'
		}
		return c
	}, text)
}

func rubOut(shown []byte) []byte {
	return bytes.Repeat([]byte("\b \b"), ansi.StringWidth(string(shown)))
}

// escape skips what a terminal sends for an arrow key or in reply to a query.
type escape struct {
	state  escapeState
	length int
}

type escapeState int

const (
	outside   escapeState = iota
	begun                 // after ESC
	inControl             // after ESC [ or ESC O, until a final byte
	inString              // after ESC ] and its kin, until BEL or ESC \
)

// swallows reports whether b belongs to an escape sequence.
func (s *escape) swallows(b byte) bool {
	const longest = 512 // then the sequence is taken for unfinished
	if s.length++; s.length > longest {
		*s = escape{}
	}
	switch {
	case b == ansi.ESC:
		*s = escape{state: begun}
	case s.state == begun && (b == '[' || b == 'O'):
		s.state = inControl
	case s.state == begun && (b == ']' || b == 'P' || b == '_' || b == '^' || b == 'X'):
		s.state = inString
	case s.state == begun && b == '\\', s.state == inControl && b >= '@', s.state == inString && b == ansi.BEL:
		s.state = outside
	case s.state == outside, s.state == begun: // a key that follows a bare Esc counts
		s.state = outside
		return false
	}
	return true
}
