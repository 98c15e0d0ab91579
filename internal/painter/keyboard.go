package painter

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	// escapeWait is how long an ESC byte waits before it counts as the Esc key.
	escapeWait = 50 * time.Millisecond
	// sequenceWait is how long the rest of a begun sequence may take.
	sequenceWait = 500 * time.Millisecond
	// longestKey is more than any key's sequence needs.
	longestKey = 32
)

// inputState says what the bytes so far have begun.
type inputState uint8

const (
	betweenKeys    inputState = iota
	inCharacter               // a UTF-8 character
	afterEscape               // ESC
	inSequence                // ESC [ or ESC O
	inConsoleKey              // ESC [ [, a function key of the Linux console
	inString                  // OSC, DCS and the like: replies, never keys
	afterStringEsc            // ESC in a string, probably its end
)

// keyboard turns input into key presses. It finds where each sequence ends, a
// byte at a time, and has ultraviolet name the complete ones. So it does not
// matter how the input was cut into reads, nothing is scanned twice, and a
// sequence without an end costs no memory.
//
// Paste markers are dropped like any other sequence that is no key, which
// leaves what was pasted as key presses.
type keyboard struct {
	decoder uv.EventDecoder
	state   inputState
	pending []byte
	afterCR bool
	keys    []tea.KeyPressMsg // of the current feed
}

// feed returns the keys that input completes.
func (k *keyboard) feed(input string) []tea.KeyPressMsg {
	for index := range len(input) {
		k.advance(input[index])
	}
	keys := k.keys
	k.keys = nil
	return keys
}

// patience is how long to wait for more input before a flush, or zero when
// nothing is unfinished.
func (k *keyboard) patience() time.Duration {
	switch k.state {
	case betweenKeys:
		return 0
	case afterEscape:
		return escapeWait
	}
	return sequenceWait
}

// flush gives up on an unfinished sequence. A lone ESC was the Esc key.
func (k *keyboard) flush() []tea.KeyPressMsg {
	state := k.state
	k.state = betweenKeys
	if state == afterEscape {
		return []tea.KeyPressMsg{{Code: tea.KeyEscape}}
	}
	return nil
}

func (k *keyboard) advance(b byte) {
	state := k.state
	k.state = betweenKeys
	printable := b >= ' ' && b < ansi.DEL
	switch {
	case state == inCharacter && !utf8.RuneStart(b):
		k.continueCharacter(b)
	case state == afterEscape && printable:
		k.continueEscape(b)
	case state == afterEscape:
		k.keys = append(k.keys, tea.KeyPressMsg{Code: tea.KeyEscape})
		k.begin(b)
	case state == inSequence && printable:
		k.continueSequence(b)
	case state == inString && b == ansi.ESC:
		k.state = afterStringEsc
	case state == inString && b >= ' ':
		k.state = inString
	case state == afterStringEsc && b != '\\':
		k.begin(ansi.ESC)
		k.advance(b)
	case state == afterStringEsc, state == inString && b == ansi.BEL, state == inConsoleKey && printable:
		// The last byte of something to ignore.
	default:
		// A control byte also breaks off any sequence, so Ctrl+C always works.
		k.begin(b)
	}
}

func (k *keyboard) begin(b byte) {
	afterCR := k.afterCR
	k.afterCR = b == '\r'
	k.pending = append(k.pending[:0], b)
	switch {
	case b == '\n' && afterCR:
	case b == '\r' || b == '\n':
		k.keys = append(k.keys, tea.KeyPressMsg{Code: tea.KeyEnter})
	case b == ansi.BS:
		k.keys = append(k.keys, tea.KeyPressMsg{Code: tea.KeyBackspace})
	case b == ansi.ESC:
		k.state = afterEscape
	case b < utf8.RuneSelf:
		k.decode()
	case utf8.RuneStart(b):
		k.state = inCharacter
	}
}

func (k *keyboard) continueCharacter(b byte) {
	k.pending = append(k.pending, b)
	if !utf8.FullRune(k.pending) {
		k.state = inCharacter
	} else if r, _ := utf8.DecodeRune(k.pending); r != utf8.RuneError && !unicode.IsControl(r) {
		k.keys = append(k.keys, tea.KeyPressMsg{Code: r, Text: string(r)})
	}
}

func (k *keyboard) continueEscape(b byte) {
	k.pending = append(k.pending, b)
	switch b {
	case '[', 'O':
		k.state = inSequence
	case ']', 'P', '_', '^', 'X':
		k.state = inString
	default:
		k.decode() // Alt and a key
	}
}

func (k *keyboard) continueSequence(b byte) {
	if len(k.pending) < longestKey {
		k.pending = append(k.pending, b)
	}
	switch {
	case b < '@':
		k.state = inSequence
	case string(k.pending) == "\x1b[[":
		k.state = inConsoleKey
	case k.pending[1] == 'O' && (b >= 'j' && b <= 'y' || b == 'M' || b == 'X'):
		k.begin(b - 0x40) // the keypad sends its characters 0x40 higher
	case len(k.pending) < longestKey && strings.IndexByte("ABCDEFHPQRSZabcd~^@", b) >= 0:
		// Other endings belong to replies, or to protocols that were never switched on.
		k.decode()
	}
}

func (k *keyboard) decode() {
	_, event := k.decoder.Decode(k.pending)
	key, ok := event.(uv.KeyPressEvent)
	// A sequence can spell any code point, a control character too.
	if ok && !strings.ContainsFunc(key.String(), unicode.IsControl) {
		k.keys = append(k.keys, tea.KeyPressMsg(key))
	}
}
