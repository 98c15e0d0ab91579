package grid

import (
	"fmt"
	"strconv"

	"codebreaker/game"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// Distances draws feedback as the difference of the digit sums (SVD) and the
// number of places that differ (HD).
type Distances struct{}

func svdWidth(rules game.Rules) int { return len("+") + digitsIn(9*rules.Length) }

const adviceWidth = len("^ go higher")

func (d Distances) width(g Grid) int {
	places := g.Rules.Length
	svd, hd := svdWidth(g.Rules), digitsIn(places)
	words := len(" ") + hd + len(" right")
	if g.Size < look.Wide {
		return d.beforePins(g) + g.Size.PinsWidth(places) + [...]int{1 + words, 1 + words, 0}[g.Detail]
	}
	pins := 1 + places
	if g.Detail > InWords && places > mostPins {
		pins = 0
	}
	return svd + hd + pins + [...]int{
		len("SVD    HD ") + adviceWidth + places + 2 + words, len("SVD   HD ") + words, len("SVD   HD "), len("/"),
	}[g.Detail]
}

func (Distances) beforePins(g Grid) int {
	svd, hd := svdWidth(g.Rules), digitsIn(g.Rules.Length)
	if g.Size == look.Large {
		svd, hd = 4*svd-1, 4*hd-1
	}
	if g.Detail == InFull {
		svd += 1 + adviceWidth
	}
	return len("SVD   HD   ") + svd + hd
}

// figures is the two numbers alone.
func (Distances) figures(g Grid, f game.Feedback, between string) string {
	l := g.Look
	svd, hd := l.Strong.On(layout.Right(Signed(f.SVD), svdWidth(g.Rules))), l.Strong.On(figure(f.HD, g.Rules.Length))
	if g.Detail == InFigures {
		return svd + l.Dim.On("/") + hd
	}
	return l.Dim.On("SVD ") + svd + between + l.Dim.On("  HD ") + hd
}

// advice says which way the sum has to go.
func (Distances) advice(l *look.Look, f game.Feedback) string {
	switch {
	case f.SVD > 0:
		return l.Warn.On("↑ go higher")
	case f.SVD < 0:
		return l.Accent.On("↓ go lower ")
	case f.HD > 0:
		return l.Good.On("= same sum ")
	}
	return l.Good.On("✓ correct  ")
}

// right turns HD into the number of places that are right, as pins and in words.
func (Distances) right(g Grid, f game.Feedback) (pins game.Feedback, words string) {
	right := g.Rules.Length - f.HD
	return game.Feedback{Black: right}, g.Look.Dim.On(figure(right, g.Rules.Length) + " right")
}

func (d Distances) draw(g Grid, f game.Feedback) string {
	l, places := g.Look, g.Rules.Length
	pins, words := d.right(g, f)
	switch {
	case g.Detail == InFull:
		return d.figures(g, f, " "+d.advice(l, f)) + "  " + l.Pins(pins, places, " ") + " " + words
	case g.Detail == InWords:
		return d.figures(g, f, "") + " " + l.Pins(pins, places, "") + " " + words
	case places > mostPins:
		return d.figures(g, f, "")
	}
	return d.figures(g, f, "") + " " + l.Pins(pins, places, "")
}

func (d Distances) big(g Grid, f game.Feedback) []string {
	l, advice := g.Look, ""
	if g.Detail == InFull {
		advice = " " + d.advice(l, f)
	}
	figures := g.centered(d.figures(g, f, advice))
	if g.Size == look.Large {
		figures = layout.Join("",
			g.centered(l.Dim.On("SVD ")), g.bigFigures(l.Strong, Signed(f.SVD), svdWidth(g.Rules)),
			g.centered(advice+l.Dim.On("  HD ")), g.bigFigures(l.Strong, strconv.Itoa(f.HD), digitsIn(g.Rules.Length)))
	}
	pins, words := d.right(g, f)
	lines := layout.Join("  ", figures, l.BigPins(pins, g.Rules.Length, g.Size))
	if g.Detail <= InWords {
		lines[g.Middle()] += "  " + words
	}
	return lines
}

func (d Distances) small(g Grid, f game.Feedback) string {
	const longestInBrief = 9
	if g.Rules.Length > longestInBrief {
		g.Detail = InFigures
	}
	return d.figures(g, f, "")
}

func (Distances) legend(g Grid, width int) []string {
	l := g.Look
	svd, hd := l.Strong.On("SVD"), l.Strong.On("HD")+l.Dim.On(" places that differ")
	if g.Detail == InFigures {
		hd += l.Dim.On(" (SVD/HD)")
	}
	line := svd + l.Dim.On(" + code's sum is higher   ") + svd + l.Dim.On(" - code's sum is lower   ") + hd
	if layout.Width(line) <= width {
		return []string{line}
	}
	if both := svd + l.Dim.On(" + code's sum is higher, - lower"); layout.Width(both) <= width {
		return layout.Pack([]string{both, hd}, "   ", width)
	}
	return []string{svd + l.Dim.On(" + code's sum is higher"), svd + l.Dim.On(" - code's sum is lower"), hd}
}

// Signed writes a number with its sign, unless it is 0.
func Signed(n int) string {
	if n == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", n)
}
