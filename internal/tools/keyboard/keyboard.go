// Package keyboard turns a terminal's input into key presses, for the full
// screen and line mode alike.
//
// It finds where each sequence ends, a byte at a time, and has ultraviolet name
// the complete ones. Ultraviolet's own reader holds a key table and goroutines
// for each terminal, and takes the rest of a delayed sequence for typing.
//
// Paste markers are dropped like any other sequence that is no key, which
// leaves what was pasted as key presses.
package keyboard

import (
	"bytes"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// UndoEscape is the code of a key that takes back the last Esc, which turned
// out to begin a sequence that a slow link had split.
const UndoEscape = tea.KeyExtended + 1<<16

// Codes that only a touch screen or a mouse gives.
const (
	// Field marks the cells in which text is typed.
	Field = UndoEscape + 1
	// FirstTap is the first of Taps codes, which a screen may give to its own parts.
	FirstTap = Field + 1
	// Taps is how many such codes there are.
	Taps = 1 << 20
)

const (
	// EscapeWait is how long an ESC byte waits before it counts as the Esc key.
	EscapeWait = 50 * time.Millisecond
	// ReplyWait is how long the rest of a terminal's reply may take.
	ReplyWait = 500 * time.Millisecond
	// longestKey is more than any key's sequence needs.
	longestKey = 32
)

// state says what the bytes so far have begun.
type state uint8

const (
	betweenKeys  state = iota
	inCharacter        // a UTF-8 character
	afterEscape        // ESC
	afterEscKey        // ESC, which has been given as the Esc key
	inSequence         // ESC and an introducer, such as [ or O, and any parameters
	inConsoleKey       // ESC [ [, a function key of the Linux console
	inReply            // the text of an OSC, DCS or the like
)

// Decoder holds what has come of an unfinished key, which may take any time.
// Its zero value is ready. The keys that it returns last until the next call.
type Decoder struct {
	state    state
	alt      bool // a further ESC came before pending
	afterCR  bool
	escapes  int // Esc keys that a late tail would take back
	pausedAt int // the length of pending at a sequence's first pause, or zero
	pending  []byte
	keys     []tea.KeyPressMsg
}

// Feed returns the keys that b completes. Bytes that are not UTF-8 type U+FFFD.
func (d *Decoder) Feed(b byte) []tea.KeyPressMsg {
	d.keys = d.keys[:0]
	was := d.state
	d.state = betweenKeys
	printable := b >= ' ' && b < ansi.DEL
	switch {
	case was == inCharacter && !utf8.RuneStart(b):
		d.continueCharacter(b)
	case was == inCharacter:
		d.emitCharacter(utf8.RuneError)
		d.begin(b, false)
	case was == afterEscape:
		d.continueEscape(b)
	case was == afterEscKey && b == 'O':
		// Caps Lock types this too, so the Esc stands until a key is complete.
		d.state, d.pending, d.pausedAt = inSequence, append(d.pending, b), 2
	case was == afterEscKey && (b == '[' || b == ']' || b == '\\'):
		d.undoEscapes()
		d.continueEscape(b)
	case was == inSequence && printable:
		d.continueSequence(b)
	case was == inSequence:
		// A control byte breaks off any sequence, so Ctrl+C always works.
		d.breakOff(b)
	case was == inReply && b >= ' ':
		d.state = inReply
	case was == inReply && b == ansi.BEL, was == inConsoleKey && printable:
		// The last byte of something to ignore.
	default:
		d.begin(b, false)
	}
	return d.keys
}

// Timeout is the silence after which to call Pause, or zero if none matters.
func (d *Decoder) Timeout() time.Duration {
	switch {
	case d.state == afterEscape, d.state == inSequence && d.pausedAt == 0:
		return EscapeWait
	case d.state == inReply:
		return ReplyWait
	}
	return 0
}

// Pause notes a silence, and returns the keys that it completes.
func (d *Decoder) Pause() []tea.KeyPressMsg {
	d.keys = d.keys[:0]
	switch {
	case d.state == afterEscape:
		if d.alt {
			d.emitEscape()
		}
		d.emitEscape()
		d.state, d.escapes = afterEscKey, len(d.keys)
	case d.state == inSequence && d.pausedAt == 0:
		d.pausedAt = len(d.pending)
	case d.state == inReply:
		d.state = betweenKeys
	}
	return d.keys
}

// Printable reports whether a key is safe to name or to put on a screen. A
// sequence can spell any code point, a control character too.
func Printable(key tea.KeyPressMsg) bool {
	return key.Code >= UndoEscape ||
		key.Code != utf8.RuneError && !strings.ContainsFunc(key.String(), unicode.IsControl)
}

func (d *Decoder) begin(b byte, alt bool) {
	afterCR := d.afterCR
	*d = Decoder{alt: alt, afterCR: b == '\r', pending: append(d.pending[:0], b), keys: d.keys}
	switch {
	case b == '\n' && afterCR:
	case b == '\r' || b == '\n':
		d.emit(tea.KeyPressMsg{Code: tea.KeyEnter})
	case b == ansi.BS:
		d.emit(tea.KeyPressMsg{Code: tea.KeyBackspace})
	case b == ansi.ESC:
		d.state = afterEscape
	case b < utf8.RuneSelf:
		key, _ := d.decode()
		d.emit(key)
	case utf8.FullRune(d.pending):
		d.emitCharacter(utf8.RuneError)
	default:
		d.state = inCharacter
	}
}

func (d *Decoder) continueCharacter(b byte) {
	d.pending = append(d.pending, b)
	if !utf8.FullRune(d.pending) {
		d.state = inCharacter
		return
	}
	r, _ := utf8.DecodeRune(d.pending)
	d.emitCharacter(r)
}

func (d *Decoder) continueEscape(b byte) {
	// ESC ESC [ A is Alt and an arrow. Before anything else, the first is Esc.
	if d.alt && b != '[' && b != 'O' {
		d.emitEscape()
	}
	switch b {
	case '[', 'O', ']', 'P', '_', '^', 'X':
		d.state, d.pending = inSequence, append(d.pending, b)
	case '\\': // the end of a reply
	default:
		d.begin(b, b != ansi.ETX)
	}
}

func (d *Decoder) continueSequence(b byte) {
	introducer, paused := d.pending[1], d.pausedAt > 0
	isDigit, isKey := b >= '0' && b <= '9', introducer == '[' || introducer == 'O'
	switch {
	case isDigit && d.pausedAt == 2 && len(d.pending) == 5 && looksTyped(d.pending[2:]):
		d.breakOff(b) // no key starts with a number so long
	case isDigit, isKey && b < '@' && (b != '$' || !looksTyped(d.pending[2:])): // rxvt ends keys with $
		d.state = inSequence
		if len(d.pending) < longestKey {
			d.pending = append(d.pending, b)
		}
	case !isKey && paused && strings.IndexByte(";>!$+G", b) < 0: // as no reply goes on
		d.breakOff(b)
	case !isKey:
		d.state = inReply
	case b == '[' && string(d.pending) == "\x1b[":
		d.state = inConsoleKey
	// those protocols are never switched on
	case len(d.pending) < longestKey && (introducer == 'O' || b != 'u' && b != '_'):
		d.endSequence(b)
	}
}

func (d *Decoder) endSequence(b byte) {
	d.pending = append(d.pending, b)
	key, ok := d.decode()
	d.pending = d.pending[:len(d.pending)-1]
	if ok {
		d.undoEscapes()
	}
	switch {
	case !ok && d.pending[1] == 'O' && d.pausedAt > 0:
		d.breakOff(b)
	case !ok:
	case key.Code == tea.KeyKpEqual:
		d.emitCharacter('=')
	case key.Code >= tea.KeyKpEnter && key.Code <= tea.KeyKp9:
		d.begin(b-0x40, d.alt) // the keypad sends its characters 0x40 higher
	default:
		d.emit(key)
	}
}

// breakOff gives up a sequence at b. Alt+[ and its like are the same bytes as
// the start of one, so the digits that came after a pause were typed.
func (d *Decoder) breakOff(b byte) {
	if late := d.pending[d.pausedAt:]; looksTyped(late) {
		for _, typed := range bytes.Clone(late) {
			d.begin(typed, false)
		}
	}
	d.begin(b, false)
}

func looksTyped(text []byte) bool { return len(bytes.Trim(text, "0123456789 ,")) == 0 }

func (d *Decoder) decode() (tea.KeyPressMsg, bool) {
	_, event := new(uv.EventDecoder).Decode(d.pending)
	key, ok := event.(uv.KeyPressEvent)
	return tea.KeyPressMsg(key), ok
}

// emit lets no Alt chord type. Only Alt+Backspace keeps its key's meaning.
func (d *Decoder) emit(key tea.KeyPressMsg) {
	if key.Code == tea.KeyBackspace {
		key.Mod &^= tea.ModAlt
	} else if d.alt || key.Mod.Contains(tea.ModAlt) {
		key.Mod, key.Text = key.Mod|tea.ModAlt, ""
	}
	d.keys = append(d.keys, key)
}

func (d *Decoder) emitCharacter(r rune) { d.emit(tea.KeyPressMsg{Code: r, Text: string(r)}) }
func (d *Decoder) emitEscape()          { d.keys = append(d.keys, tea.KeyPressMsg{Code: tea.KeyEscape}) }

func (d *Decoder) undoEscapes() {
	for ; d.escapes > 0; d.escapes-- {
		d.keys = append(d.keys, tea.KeyPressMsg{Code: UndoEscape})
	}
}
