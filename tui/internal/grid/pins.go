package grid

import (
	"fmt"

	"codebreaker/game"
)

// Pins draws feedback as black and white pins.
type Pins struct{}

func (Pins) width(g Grid) int {
	pins := 2*g.Rules.Length + 1
	return 2*digitsIn(g.Rules.Length) + [...]int{pins + len("  black,  white"), pins + len(" b w"), len("b w")}[g.Detail]
}

func (Pins) draw(g Grid, f game.Feedback) string {
	l, pegs := g.Look, g.Rules.Length
	black, white := figure(f.Black, pegs), figure(f.White, pegs)
	switch g.Detail {
	case InWords:
		return l.Pins(f, pegs, " ") + " " + l.Dim.On(black+" black, "+white+" white")
	case InBrief:
		return l.Pins(f, pegs, " ") + " " + black + "b " + white + "w"
	}
	return black + "b " + white + "w"
}

func (p Pins) small(g Grid, f game.Feedback) string {
	const mostPins = 6
	if g.Rules.Length <= mostPins {
		return g.Look.Pins(f, g.Rules.Length, "") + g.Look.Dim.On(fmt.Sprintf(" %db %dw", f.Black, f.White))
	}
	g.Detail = InFigures
	return p.draw(g, f)
}

func (Pins) legend(g Grid, beside bool) []string {
	l, b, w := g.Look, " b ", " w "
	if beside {
		b, w = "", ""
	}
	return []string{
		l.Pins(game.Feedback{Black: 1}, 1, " ") + l.Dim.On(b+" right color, right spot"),
		l.Pins(game.Feedback{White: 1}, 1, " ") + l.Dim.On(w+" right color, wrong spot"),
	}
}
