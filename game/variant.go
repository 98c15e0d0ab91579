package game

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/internal/tools/typed"
)

// Variant names one of the games. Its value is the variant's command word.
type Variant string

// definitions lists the games. The first is the default.
var definitions = []*definition{&mastermind, &mild}

// definition is all that differs between the games.
type definition struct {
	variant     Variant
	title       string
	description string
	guesses     string // its word for the guesses allowed
	secretFile  bool
	symbols     symbols
	presets     []Preset // their Variant is left out

	score   func(secret, guess Code) Feedback
	clues   func(r Rules) []Clue
	matches func(r Rules, f Feedback) (placed, misplaced int)
	// meanGuesses estimates what the solver takes, by a formula fitted to its games.
	meanGuesses func(r Rules) float64
	// checkFeedback, if set, refuses more than the clues' own ranges do.
	checkFeedback func(r Rules, f Feedback) error
}

// symbols is what a code is made of: colors or digits.
type symbols interface {
	traits() Traits
	defaultCount() int
	validate(r Rules) error
	alphabet(r Rules) string
	parseGuess(r Rules, text string) (Code, error)
	parseSecret(r Rules, text string) (code Code, fitted bool, err error)
}

// Traits are the words and properties of a variant that hold under any rules.
// They are zero for a variant that is not in [Variants].
type Traits struct {
	Description string // the rules, in a few sentences
	Place       string // what a code's length counts: "peg" or "digit"
	Symbol      string // what stands in a place: "color" or "digit"
	Guesses     string // what the limit counts, in the plural: "guesses" or "tries"

	// Colors says that codes are colored pegs: Rules.Symbols and
	// Rules.NoRepeats can be chosen, and separators may stand between pegs.
	// Otherwise a code is a number of the digits 0 to 9.
	Colors bool
	// SecretFile says that the operator's secret file sets the secret.
	SecretFile bool
}

// Variants lists the games in the order of menus. The first is the default.
func Variants() []Variant {
	variants := make([]Variant, len(definitions))
	for i, d := range definitions {
		variants[i] = d.variant
	}
	return variants
}

func (v Variant) definition() *definition {
	if at := slices.IndexFunc(definitions, func(d *definition) bool { return d.variant == v }); at >= 0 {
		return definitions[at]
	}
	return &unknown
}

// Title is the variant's name as people write it.
func (v Variant) Title() string { return v.definition().title }

// Traits describes the variant.
func (v Variant) Traits() Traits {
	d := v.definition()
	traits := d.symbols.traits()
	traits.Description, traits.Guesses, traits.SecretFile = d.description, d.guesses, d.secretFile
	return traits
}

// unknown stands for a variant that is not listed. Nothing can be played in it.
var unknown = definition{
	symbols: noSymbols{},
	score:   func(_, _ Code) Feedback { return Feedback{} },
	clues:   func(Rules) []Clue { return nil },
	matches: func(Rules, Feedback) (int, int) { return 0, 0 },

	meanGuesses: func(Rules) float64 { return 0 },
}

type noSymbols struct{}

func (noSymbols) traits() Traits        { return Traits{} }
func (noSymbols) defaultCount() int     { return 0 }
func (noSymbols) alphabet(Rules) string { return "" }

func (noSymbols) validate(r Rules) error {
	var names []string
	for _, variant := range Variants() {
		names = append(names, string(variant))
	}
	return fmt.Errorf("there is no game called %s: choose %s", typed.Quote(string(r.Variant)),
		strings.Join(names, " or "))
}

func (n noSymbols) parseGuess(r Rules, _ string) (Code, error) { return "", n.validate(r) }

func (n noSymbols) parseSecret(r Rules, _ string) (Code, bool, error) {
	return "", false, n.validate(r)
}
