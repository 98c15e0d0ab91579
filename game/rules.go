// Package game holds the rules of Mastermind and Master Mild: read a code,
// score it, play a move.
//
// Everything here is a value. There is no I/O, no clock and no global
// randomness, and every error is a sentence that can be shown to a player.
package game

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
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
	Symbols   int  // colors; always 10 unless [Traits.Colors]
	NoRepeats bool // no color twice in a code; only with [Traits.Colors]
	Limit     int  // guesses allowed
}

// Code is a secret or a guess, one byte of [Rules.Alphabet] for each place.
type Code string

// Default returns the variant's standard rules.
func Default(v Variant) Rules {
	return Rules{Variant: v, Length: 4, Symbols: v.definition().symbols.defaultCount(), Limit: 10}
}

// Validate reports why no game can be played by these rules, or nil.
func (r Rules) Validate() error {
	d := r.Variant.definition()
	return cmp.Or(d.symbols.validate(r), checkRange(d.guesses, r.Limit, 1, MaxLimit))
}

// LossScore is the number of guesses that a game counts as if it is not won.
func (r Rules) LossScore() int { return r.Limit + 1 }

// Codes is the number of valid codes.
func (r Rules) Codes() int64 {
	codes, choices := int64(1), int64(r.Symbols)
	for range r.Length {
		codes *= choices
		if r.NoRepeats {
			choices--
		}
	}
	return codes
}

// Size describes the codes: "4 pegs" and "6 colors", or "4 digits" alone.
func (r Rules) Size() []string {
	traits := r.Variant.Traits()
	size := []string{count(r.Length, traits.Place)}
	if traits.Colors {
		size = append(size, count(r.Symbols, traits.Symbol))
	}
	return size
}

// FormatCode writes a code for people: pegs as "1 2 3 4", digits as "1234".
func (r Rules) FormatCode(code Code) string {
	if r.Variant.Traits().Colors {
		return strings.Join(strings.Split(string(code), ""), " ")
	}
	return string(code)
}

// Alphabet lists the symbols that a code may use, in order.
func (r Rules) Alphabet() string { return r.Variant.definition().symbols.alphabet(r) }

// ParseGuess reads a guess as a player typed it. The error names what is wrong
// and the right form.
func (r Rules) ParseGuess(text string) (Code, error) {
	return r.Variant.definition().symbols.parseGuess(r, normalize(text))
}

// ParseSecret reads a secret as a player typed it. A number of another length
// keeps its last digits or gains leading zeros, and fitted says so.
func (r Rules) ParseSecret(text string) (code Code, fitted bool, err error) {
	return r.Variant.definition().symbols.parseSecret(r, normalize(text))
}

// Score replies to a guess. Both codes must be valid under these rules.
func (r Rules) Score(secret, guess Code) Feedback {
	return r.Variant.definition().score(secret, guess)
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
