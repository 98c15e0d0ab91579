package grid

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/tui/internal/layout"
)

// Distances draws feedback as the difference of the digit sums (SVD) and the
// number of places that differ (HD).
type Distances struct{}

func svdWidth(rules game.Rules) int { return len("+") + digitsIn(9*rules.Length) }

func (Distances) width(g Grid) int {
	return svdWidth(g.Rules) + digitsIn(g.Rules.Length) + [...]int{len("SVD   HD   ^ go higher"), len("SVD   HD "), len("/")}[g.Detail]
}

func (Distances) draw(g Grid, f game.Feedback) string {
	l := g.Look
	svd, hd := l.Strong.On(layout.Right(Signed(f.SVD), svdWidth(g.Rules))), l.Strong.On(figure(f.HD, g.Rules.Length))
	if g.Detail == InFigures {
		return svd + l.Dim.On("/") + hd
	}
	text := l.Dim.On("SVD ") + svd + l.Dim.On("  HD ") + hd
	switch {
	case g.Detail == InBrief:
		return text
	case f.SVD > 0:
		return text + "  " + l.Warn.On("↑ go higher")
	case f.SVD < 0:
		return text + "  " + l.Accent.On("↓ go lower")
	case f.HD > 0:
		return text + "  " + l.Good.On("= same sum")
	}
	return text + "  " + l.Good.On("✓ correct")
}

func (d Distances) small(g Grid, f game.Feedback) string {
	const longestInBrief = 9
	if g.Rules.Length > longestInBrief {
		g.Detail = InFigures
	}
	return d.draw(g, f)
}

func (Distances) legend(g Grid, beside bool) []string {
	l := g.Look
	svd, hd := l.Strong.On("SVD"), l.Strong.On("HD")
	if beside {
		return []string{svd + l.Dim.On(" +  code's sum is higher"), svd + l.Dim.On(" -  code's sum is lower"), hd + l.Dim.On("     places that differ")}
	}
	hd += l.Dim.On("  places that differ")
	if g.Detail == InFigures {
		hd += l.Dim.On(" (SVD/HD)")
	}
	return []string{svd + l.Dim.On(" + code's sum is higher, - lower"), hd}
}

// Signed writes a number with its sign, unless it is 0.
func Signed(n int) string {
	if n == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", n)
}
