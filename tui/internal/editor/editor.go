// Package editor is the row in which a player puts a code together.
//
// The row holds exactly what was typed, mistakes included. Dropping a bad key
// or one too many would let a burst such as 12345 play a guess that nobody
// meant.
package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/typed"
	"codebreaker/tui/internal/keys"
)

const (
	hole     = 0
	unknown  = '?' // stands for a key outside ASCII
	maxExtra = 99
)

// ErrRepeat is part of the error for a color that is used twice against the rules.
var ErrRepeat = errors.New("this game has no repeats")

// Editor is a row of places and a cursor.
type Editor struct {
	rules  game.Rules
	places []byte
	typed  [game.MaxLength]rune // the key behind each place, to name a mistake by
	cursor int                  // len(places) once the last place is filled
	held   [game.MaxLength]byte // the peg that each new row starts with
	extra  int                  // keys typed beyond the last place

	// replaceable is set once the row has been turned down: it can still be edited,
	// but typing starts a new one.
	replaceable bool

	// Colors 10 to 15 may be typed as numbers between separators.
	separated bool   // this row has had a separator
	run       []rune // the first keys since the last separator
}

// New returns an empty row.
func New(rules game.Rules) *Editor {
	return &Editor{rules: rules, places: make([]byte, rules.Length)}
}

func (e *Editor) traits() game.Traits { return e.rules.Variant.Traits() }

// Code returns the row, with a zero byte for each empty place.
func (e *Editor) Code() game.Code { return game.Code(e.places) }

// Cursor is the place that the arrows change.
func (e *Editor) Cursor() int { return min(e.cursor, len(e.places)-1) }

// Extra is the number of keys typed beyond the last place.
func (e *Editor) Extra() int { return e.extra }

func (e *Editor) filled() int { return len(e.places) - strings.Count(string(e.places), "\x00") }

// Set replaces the row. The empty code clears all but the held pegs.
func (e *Editor) Set(code game.Code) {
	*e = Editor{rules: e.rules, places: e.places, held: e.held, cursor: len(code)}
	copy(e.places, e.held[:])
	copy(e.places, code)
	e.skipHeld()
}

// Offer fills the row with a suggested code. Typing starts a new row over it.
func (e *Editor) Offer(code game.Code) {
	e.Set(code)
	e.replaceable = true
}

// Takes reports whether a key goes into the row, even as a mistake. A stray letter on an empty row
// spoils no guess, so it is left out.
func (e *Editor) Takes(key rune) bool {
	key = keys.Fold(key)
	return !unicode.IsLetter(key) || key >= 'a' && key <= 'f' || e.filled() > 0 && !e.replaceable
}

// Type puts a key at the cursor. The error says what is now wrong with the row.
func (e *Editor) Type(key rune) error {
	folded := keys.Fold(key)
	if folded == ' ' || folded == ',' {
		return e.separate(folded)
	}
	if e.replaceable {
		e.Set("")
	}
	if e.separated && !e.traits().Colors {
		e.separated = false
		e.place('_', ' ')
	}
	symbol, ok := e.SymbolOf(string(folded))
	if !ok {
		symbol = unknown
		if folded > ' ' && folded < unicode.MaxASCII && folded != '*' {
			symbol = byte(folded)
		}
	}
	e.place(symbol, key)
	if len(e.run) <= 2 {
		e.run = append(e.run, folded)
	}
	if e.separated || symbol == '0' || len(e.places) == 1 {
		e.joinNumber()
	}
	return e.mistake()
}

// SymbolOf asks the game's own parser what text means in one place.
func (e *Editor) SymbolOf(text string) (symbol byte, ok bool) {
	onePlace := e.rules
	onePlace.Length = 1
	code, err := onePlace.ParseGuess(text)
	if err != nil {
		return hole, false
	}
	return code[0], true
}

func (e *Editor) separate(key rune) error {
	switch {
	case e.filled() == 0 || e.replaceable:
	case e.traits().Colors:
		e.joinNumber()
		e.separated, e.run = true, nil
	case key == ',':
		e.place(',', key)
	default:
		// A number allows blanks only around a guess, so the next key decides.
		e.separated = true
	}
	return e.mistake()
}

func (e *Editor) place(symbol byte, key rune) {
	if e.cursor == len(e.places) {
		e.extra = min(e.extra+1, maxExtra)
		return
	}
	e.places[e.cursor], e.typed[e.cursor], e.held[e.cursor] = symbol, key, hole
	e.cursor++
	e.skipHeld()
}

// joinNumber turns the two keys of a number such as 12 into its one color.
func (e *Editor) joinNumber() {
	if len(e.run) != 2 {
		return
	}
	if symbol, ok := e.SymbolOf(string(e.run)); ok {
		e.erase()
		e.erase()
		e.place(symbol, rune(symbol))
		e.run = nil
	}
}

func (e *Editor) erase() {
	if e.extra > 0 {
		e.extra--
		return
	}
	if place := e.lastTyped(); place >= 0 {
		e.cursor, e.places[place] = place, hole
	}
}

// stopTyping begins any change that is not typing.
func (e *Editor) stopTyping() {
	e.replaceable, e.run = false, nil
	e.separated = e.separated && e.traits().Colors
}

// Backspace removes the peg at the cursor, or else the one before it.
func (e *Editor) Backspace() error {
	e.stopTyping()
	switch {
	case e.cursor < len(e.places) && e.places[e.cursor] != hole:
		e.places[e.cursor], e.held[e.cursor] = hole, hole
	case e.extra == 0 && e.lastTyped() < 0:
		return errors.New("there is nothing to erase")
	default:
		e.erase()
	}
	return e.mistake()
}

// Move moves the cursor, dropping any keys beyond the last place.
func (e *Editor) Move(by int) error {
	e.stopTyping()
	from := e.Cursor()
	e.cursor, e.extra = max(min(from+by, len(e.places)-1), 0), 0
	if e.cursor == from {
		return errors.New("that is the end of the row")
	}
	return e.mistake()
}

// Change steps the peg at the cursor forward or back through the symbols.
func (e *Editor) Change(by int) error {
	e.stopTyping()
	e.cursor, e.extra = e.Cursor(), 0
	alphabet := e.rules.Alphabet()
	at := strings.IndexByte(alphabet, e.places[e.cursor])
	if at < 0 && by < 0 {
		at = 0
	}
	e.places[e.cursor] = alphabet[keys.Cycle(at, by, len(alphabet))]
	e.held[e.cursor] = hole
	return e.mistake()
}

// Peek returns the row if it is a whole, valid code.
func (e *Editor) Peek() (code game.Code, ok bool) {
	return e.Code(), e.filled() == len(e.places) && e.mistake() == nil
}

// Submit returns the row as a valid code, or says why it is none.
func (e *Editor) Submit() (game.Code, error) {
	if err := e.mistake(); err != nil {
		e.replaceable = true
		return "", err
	}
	if filled := e.filled(); filled < len(e.places) {
		return "", fmt.Errorf("that is %s, not %d: fill every place first", e.count(filled), len(e.places))
	}
	return e.Code(), nil
}

func (e *Editor) mistake() error {
	alphabet := e.rules.Alphabet()
	for place, symbol := range e.places {
		switch {
		case symbol == hole:
		case strings.IndexByte(alphabet, symbol) < 0:
			return e.notASymbol(e.typed[place])
		case e.rules.NoRepeats && slices.Contains(e.places[:place], symbol):
			return fmt.Errorf("color %c is there twice, and %w", symbol, ErrRepeat)
		}
	}
	if e.extra > 0 {
		return fmt.Errorf("that is %s, not %d: Backspace takes one back", e.count(len(e.places)+e.extra), len(e.places))
	}
	return nil
}

func (e *Editor) notASymbol(key rune) error {
	name := typed.Quote(string(key))
	if key == ' ' {
		name = "a blank"
	}
	traits, alphabet := e.traits(), e.rules.Alphabet()
	text := fmt.Sprintf("%s is not a %s%s: use %c to %c",
		name, traits.Symbol, phrase.If(traits.Colors, " in this game"), alphabet[0], alphabet[len(alphabet)-1])
	if hint := keys.LayoutHint(string(key)); hint != "" {
		text += ". " + hint
	}
	return errors.New(text)
}

func (e *Editor) count(n int) string { return phrase.Plural(n, e.traits().Place) }
