package tui

import (
	"codebreaker/game"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/look"
)

// variantUI is what the screens need of a variant beyond what package game says.
type variantUI struct {
	style grid.Style

	key, dailyKey string // on the home screen
	blurb         string // its description on the home screen
	summary       string // on forms, in a list of all the games
	replyForm     string // how to tell the solver a feedback
	asksFirst     bool   // its command opens by asking for a random or a chosen code

	example example
}

// example is a scored guess in the help, under the default rules.
type example struct {
	secret, guess game.Code
	explanation   string
}

// variants is the one place in the full-screen front end that names a variant.
var variants = map[game.Variant]variantUI{
	game.Mastermind: {
		style: grid.Style{Pegs: look.Distinct, Clues: grid.Pins{}},
		key:   "m", dailyKey: "d",
		blurb:     "Break a hidden row of colors. Black and white pins are your clues.",
		summary:   "colored pegs",
		replyForm: "Black pins, then white pins, like 1 2.",
		asksFirst: true,
		example: example{"1122", "1234",
			"The 1 is in its place, and the 2 belongs somewhere else. Pins do not say which peg they are for."},
	},
	game.Mild: {
		style: grid.Style{Pegs: look.Gradient, Clues: grid.Distances{}, Sums: true},
		key:   "i", dailyKey: "e",
		blurb:     "Break a hidden number. Its digit sum and your misses are the clues.",
		summary:   "digits with two distances for clues",
		replyForm: "SVD, then HD, like -5 3.",
		example:   example{"1234", "1000", "The code adds up to 9 more than the guess, and 3 places are wrong."},
	},
}

// defaultVariant is the one that forms and lists open with.
var defaultVariant = game.Variants()[0]

func newGrid(l *look.Look, rules game.Rules) grid.Grid {
	return grid.Grid{Look: l, Rules: rules, Style: variants[rules.Variant].style}
}
