package grid

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// mostPins is the longest row that has pins even where space is short.
const mostPins = 6

// Pins draws feedback as black and white pins.
type Pins struct{}

func (Pins) width(g Grid) int {
	figures := 2 * digitsIn(g.Rules.Length)
	if g.Detail == InFigures {
		return figures + len("b w")
	}
	width := g.Size.PinsWidth(g.Rules.Length) + figures + len(" b w")
	if g.Size < look.Wide {
		width++
	}
	if g.Detail <= InWords {
		width += len(" black,  white") - len("b w")
	}
	return width
}

func (Pins) words(g Grid, f game.Feedback) string {
	black, white := figure(f.Black, g.Rules.Length), figure(f.White, g.Rules.Length)
	if g.Detail <= InWords {
		return g.Look.Dim.On(black + " black, " + white + " white")
	}
	return black + "b " + white + "w"
}

func (p Pins) draw(g Grid, f game.Feedback) string {
	if g.Detail == InFigures {
		return p.words(g, f)
	}
	return g.Look.Pins(f, g.Rules.Length, " ") + " " + p.words(g, f)
}

func (p Pins) big(g Grid, f game.Feedback) []string {
	return layout.Join("  ", g.Look.BigPins(f, g.Rules.Length, g.Size), g.centered(p.words(g, f)))
}

func (Pins) beforePins(Grid) int { return 0 }

func (p Pins) small(g Grid, f game.Feedback) string {
	if g.Rules.Length <= mostPins {
		return g.Look.Pins(f, g.Rules.Length, "") + g.Look.Dim.On(fmt.Sprintf(" %db %dw", f.Black, f.White))
	}
	g.Detail = InFigures
	return p.draw(g, f)
}

func (Pins) legend(g Grid, width int) []string {
	l, b, w := g.Look, " b ", " w "
	if g.Detail <= InWords {
		b, w = "", ""
	}
	return layout.Pack([]string{
		l.Pins(game.Feedback{Black: 1}, 1, " ") + l.Dim.On(b+" right color and place"),
		l.Pins(game.Feedback{White: 1}, 1, " ") + l.Dim.On(w+" right color, elsewhere"),
	}, "   ", width)
}
