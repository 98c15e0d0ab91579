package tui

import (
	"fmt"
	"strconv"

	"codebreaker/game"
	"codebreaker/tui/internal/editor"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// detail is how much a row says about its feedback. All of them give the
// numbers.
type detail int

const (
	inWords detail = iota
	inBrief
	inFigures
)

// grid draws the rows of a game at one size.
type grid struct {
	look   *look.Look
	rules  game.Rules
	size   look.Size
	detail detail
	width  int
}

const numberWidth = len("> 10 ")

// fitGrid returns the richest grid that is no wider than width.
func fitGrid(l *look.Look, rules game.Rules, width int) grid {
	g := grid{look: l, rules: rules}
	for _, form := range [...]struct {
		size   look.Size
		detail detail
	}{
		{look.Wide, inWords}, {look.Wide, inBrief}, {look.Snug, inBrief},
		{look.Wide, inFigures}, {look.Snug, inFigures}, {look.Narrow, inBrief}, {look.Narrow, inFigures},
	} {
		g.size, g.detail = form.size, form.detail
		if g.width = numberWidth + g.size.Width(rules.Length) + 2 + g.feedbackWidth(); g.width <= width {
			break
		}
	}
	return g
}

// figureWidths are the widths of the two numbers of feedback.
func (g grid) figureWidths() (first, second int) {
	second = len(strconv.Itoa(g.rules.Length))
	if g.rules.Variant == game.Mild {
		return 1 + len(strconv.Itoa(9*g.rules.Length)), second
	}
	return second, second
}

func (g grid) feedbackWidth() int {
	first, second := g.figureWidths()
	if g.rules.Variant == game.Mild {
		return first + second + [...]int{len("SVD   HD   ^ go higher"), len("SVD   HD "), len("/")}[g.detail]
	}
	pins := 2*g.rules.Length + 1
	return first + second + [...]int{pins + len("  black,  white"), pins + len(" b w"), len("b w")}[g.detail]
}

func (g grid) feedback(f game.Feedback) string {
	first, second := g.figureWidths()
	if g.rules.Variant == game.Mild {
		return g.distances(f, layout.Right(signed(f.SVD), first), layout.Right(strconv.Itoa(f.HD), second))
	}
	black, white := layout.Right(strconv.Itoa(f.Black), first), layout.Right(strconv.Itoa(f.White), second)
	switch g.detail {
	case inWords:
		return g.look.Pins(f, g.rules.Length) + " " + g.look.Dim.On(black+" black, "+white+" white")
	case inBrief:
		return g.look.Pins(f, g.rules.Length) + " " + black + "b " + white + "w"
	}
	return black + "b " + white + "w"
}

func (g grid) distances(f game.Feedback, svd, hd string) string {
	l := g.look
	if g.detail == inFigures {
		return l.Strong.On(svd) + l.Dim.On("/") + l.Strong.On(hd)
	}
	text := l.Dim.On("SVD ") + l.Strong.On(svd) + l.Dim.On("  HD ") + l.Strong.On(hd)
	switch {
	case g.detail == inBrief:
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

func signed(n int) string {
	if n == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", n)
}

// played draws a guess and its feedback. Rows count from 0.
func (g grid) played(index int, row game.Row) string {
	return "  " + g.look.Dim.On(rowNumber(index)) + " " + g.look.Pegs(g.rules, row.Guess, g.size) + "  " + g.feedback(row.Feedback)
}

// empty draws a row to come. holes is the same for all of them.
func (g grid) empty(index int, holes string) string {
	return "  " + g.look.Dim.On(rowNumber(index)) + " " + holes
}

func (g grid) holes() string { return g.look.Blank(g.rules, look.Hole, g.size) }

// open draws the row that is being put together.
func (g grid) open(index int, e *editor.Editor) string {
	return g.look.Accent.On("▸ "+rowNumber(index)) + " " + g.editing(e, e.Code())
}

// editing draws an editor, showing code in place of what it holds.
func (g grid) editing(e *editor.Editor, code game.Code) string {
	line := g.look.Editing(g.rules, code, e.Cursor(), g.size)
	if e.Extra() > 0 {
		line += "  " + g.look.Bad.On("+"+strconv.Itoa(e.Extra()))
	}
	return line
}

func rowNumber(index int) string { return layout.Right(strconv.Itoa(index+1), 2) }

// pegSize is the largest at which a code fits.
func pegSize(rules game.Rules, width int) look.Size {
	size := look.Wide
	for size < look.Narrow && size.Width(rules.Length) > width {
		size++
	}
	return size
}

// palette shows every symbol, in even lines.
func palette(l *look.Look, rules game.Rules, width int) []string {
	alphabet := rules.Alphabet()
	lineCount := (len(alphabet)-1)/((width+1)/4) + 1
	var lines []string
	for perLine := (len(alphabet)-1)/lineCount + 1; alphabet != ""; {
		n := min(perLine, len(alphabet))
		lines, alphabet = append(lines, l.Pegs(rules, game.Code(alphabet[:n]), look.Wide)), alphabet[n:]
	}
	return lines
}

// legend explains feedback in a side panel.
func legend(l *look.Look, variant game.Variant) []string {
	if variant == game.Mild {
		return []string{
			l.Strong.On("SVD") + l.Dim.On(" +  code's sum is higher"),
			l.Strong.On("SVD") + l.Dim.On(" -  code's sum is lower"),
			l.Strong.On("HD") + l.Dim.On("     places that differ"),
		}
	}
	return []string{
		l.Pins(game.Feedback{Black: 1}, 1) + l.Dim.On(" right color, right spot"),
		l.Pins(game.Feedback{White: 1}, 1) + l.Dim.On(" right color, wrong spot"),
	}
}

// legend explains feedback under the rows, where there is no side panel.
func (g grid) legend(width int) []string {
	l := g.look
	first := l.Pins(game.Feedback{Black: 1}, 1) + l.Dim.On(" b  right color, right spot")
	second := l.Pins(game.Feedback{White: 1}, 1) + l.Dim.On(" w  right color, wrong spot")
	if g.rules.Variant == game.Mild {
		first = l.Strong.On("SVD") + l.Dim.On(" + code's sum is higher, - lower")
		second = l.Strong.On("HD") + l.Dim.On("  places that differ")
		if g.detail == inFigures {
			second += l.Dim.On(" (SVD/HD)")
		}
	}
	if both := first + "   " + second; layout.Width(both) <= width {
		return []string{both}
	}
	return []string{first, second}
}
