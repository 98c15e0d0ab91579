package console

import (
	"bytes"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/tools/columns"
	"codebreaker/internal/tools/keyboard"
	"codebreaker/internal/tools/typed"
)

// MaxLine is the longest line, in bytes.
const MaxLine = 4 << 10

// editor turns bytes into lines. On a terminal it also edits and echoes them,
// without ever writing an escape byte, so it suits a dumb terminal too.
type editor struct {
	terminal, ascii bool
	keepsTabs       bool // they separate a pasted table's cells
	cancelled       bool // the last Interrupt was Ctrl+C

	line     []byte
	overflow bool
	afterCR  bool
	early    bool // the line began before the console's MarkEarly
	begun    bool // a line has been given
	finished bool // End has been given
	keyboard keyboard.Decoder
	arrived  time.Time // when input last came
	echo     []byte    // for the console to write
}

// feed takes one byte, and reports whether it completed an input.
func (e *editor) feed(b byte) (input Input, ok bool) {
	if e.terminal {
		for _, key := range e.keyboard.Feed(b) {
			input, ok = e.press(key) // only the last can end a line
		}
		return input, ok
	}
	afterCR := e.afterCR
	e.afterCR = b == '\r'
	switch {
	case b == '\n' && afterCR:
	case b == '\n' || b == '\r':
		return e.submit(), true
	default:
		e.add([]byte{b})
	}
	return Input{}, false
}

// arrive notes that more input has come. Esc does nothing in a line, so a pause
// needs no timer: it only matters to what follows.
func (e *editor) arrive() {
	if time.Since(e.arrived) >= e.keyboard.Timeout() {
		e.keyboard.Pause()
	}
	e.arrived = time.Now()
}

func (e *editor) press(key tea.KeyPressMsg) (Input, bool) {
	switch name := key.String(); {
	case name == "enter":
		return e.submit(), true
	case name == "ctrl+c", name == "ctrl+d" && len(e.line) == 0:
		e.submit()
		e.cancelled = name == "ctrl+c"
		return Input{Kind: Interrupt}, true
	case name == "backspace" || name == "delete":
		_, size := utf8.DecodeLastRune(e.line)
		e.remove(size)
	case name == "ctrl+u":
		e.remove(len(e.line))
		e.overflow = false
	case name == "tab" && e.keepsTabs:
		e.put('\t')
	case name == "tab":
		e.put(' ')
	case key.Text != "":
		c, _ := utf8.DecodeRuneInString(key.Text)
		e.put(c)
	case key.Mod == tea.ModAlt && unicode.IsDigit(key.Code): // also the bytes of Esc and a digit
		e.put(key.Code)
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
	input := Input{Kind: Line, Text: string(e.line), Early: e.early}
	if e.overflow {
		input = Input{Kind: LongLine}
	}
	e.line, e.overflow = nil, false
	e.echo = append(e.echo, "\r\n"...)
	return input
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
	e.echo = append(e.echo, backspaces(e.display(e.line[keep:]))...)
	e.line = e.line[:keep]
}

// shown is the line as it stands on the screen, and erasure takes it off.
func (e *editor) shown() []byte   { return e.display(e.line) }
func (e *editor) erasure() []byte { return backspaces(e.shown()) }

func (e *editor) display(text []byte) []byte {
	return bytes.Map(func(c rune) rune {
		if c == '\t' {
			return ' '
		}
		if !typed.IsGraphic(c) || e.ascii && c > unicode.MaxASCII {
			return '?'
		}
		return c
	}, text)
}

func backspaces(shown []byte) []byte {
	return bytes.Repeat([]byte("\b \b"), columns.Width(string(shown)))
}
