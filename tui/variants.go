package tui

import (
	"codebreaker/game"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/look"
)

// variantUI is what the screens need of a variant beyond what package game says.
type variantUI struct {
	style grid.Style
}

// variants is the one place in the full-screen front end that names a variant.
var variants = map[game.Variant]variantUI{
	game.Mastermind: {
		style: grid.Style{Pegs: look.Distinct, Clues: grid.Pins{}},
	},
	game.Mild: {
		style: grid.Style{Pegs: look.Gradient, Clues: grid.Distances{}},
	},
}

func newGrid(l *look.Look, rules game.Rules) grid.Grid {
	return grid.Grid{Look: l, Rules: rules, Style: variants[rules.Variant].style}
}
