// Package game holds the rules of Mastermind and Master Mild: read a code,
// score it, play a move.
//
// Everything here is a value. There is no I/O, no clock and no global
// randomness, and every error is a sentence that can be shown to a player.
package game

import (
	"fmt"
	"math/rand/v2"
)

// Variant names one of the games. Its value is the variant's command word.
type Variant string

// The two games.
const (
	Mastermind Variant = "mastermind"
	Mild       Variant = "mild"
)

// The bounds that [Rules.Validate] enforces. Length and Limit start at 1.
const (
	MaxLength = 12
	MinColors = 2
	MaxColors = 15
	MaxLimit  = 99
)

// Rules is everything that two games must share to be compared. Methods other
// than Validate expect rules that Validate accepts.
type Rules struct {
	Variant   Variant
	Length    int  // pegs or digits in a code
	Symbols   int  // colors; always 10 in Master Mild
	NoRepeats bool // no color twice in a code; Mastermind only
	Limit     int  // guesses allowed
}

// Code is a secret or a guess, one byte of [Rules.Alphabet] for each place.
type Code string

// Feedback is the reply to a guess. The other variant's pair is zero.
type Feedback struct {
	Black int // Mastermind: right color in the right place
	White int // Mastermind: right color in another place
	SVD   int // Master Mild: the secret's digit sum less the guess's
	HD    int // Master Mild: places that differ
}

// variant is what differs between the games.
type variant interface {
	title() string
	defaultSymbols() int
	validate(r Rules) error
	alphabet(r Rules) string
	parseGuess(r Rules, text string) (Code, error)
	parseSecret(r Rules, text string) (code Code, fitted bool, err error)
	score(secret, guess Code) Feedback
}

func (v Variant) behavior() variant {
	if v == Mild {
		return mild{}
	}
	return mastermind{}
}

// Title is the variant's name as people write it.
func (v Variant) Title() string { return v.behavior().title() }

// Default returns the variant's standard rules.
func Default(v Variant) Rules {
	return Rules{Variant: v, Length: 4, Symbols: v.behavior().defaultSymbols(), Limit: 10}
}

// Validate reports why no game can be played by these rules, or nil.
func (r Rules) Validate() error {
	if r.Variant != Mastermind && r.Variant != Mild {
		return fmt.Errorf("there is no game called %q: choose %s or %s", r.Variant, Mastermind, Mild)
	}
	return r.Variant.behavior().validate(r)
}

// Alphabet lists the symbols that a code may use, in order.
func (r Rules) Alphabet() string { return r.Variant.behavior().alphabet(r) }

// ParseGuess reads a guess as a player typed it. The error names what is wrong
// and the right form.
func (r Rules) ParseGuess(text string) (Code, error) {
	return r.Variant.behavior().parseGuess(r, normalize(text))
}

// ParseSecret reads a secret as a player typed it. A Master Mild secret of
// another length keeps its last digits or gains leading zeros, and fitted says
// so.
func (r Rules) ParseSecret(text string) (code Code, fitted bool, err error) {
	return r.Variant.behavior().parseSecret(r, normalize(text))
}

// Score replies to a guess. Both codes must be valid under these rules.
func (r Rules) Score(secret, guess Code) Feedback {
	return r.Variant.behavior().score(secret, guess)
}

// Random draws a code, each valid one being equally likely.
func (r Rules) Random(source rand.Source) Code {
	random := rand.New(source)
	symbols := []byte(r.Alphabet())
	if r.NoRepeats {
		random.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
		return Code(symbols[:r.Length])
	}
	code := make([]byte, r.Length)
	for place := range code {
		code[place] = symbols[random.IntN(len(symbols))]
	}
	return Code(code)
}

func checkRange(what string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %d to %d, not %d", what, low, high, value)
	}
	return nil
}
