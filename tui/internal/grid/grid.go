// Package grid draws the rows of a game: guesses as pegs, and their feedback.
package grid

import (
	"slices"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/tui/internal/editor"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// Detail is how much a row says about its feedback.
type Detail int

// The levels of detail. Each includes the numbers.
const (
	InFull Detail = iota
	InWords
	InBrief
	InFigures
)

// NumberWidth is what the marker and the number before a row take.
const NumberWidth = len("> 10 ")

// Style is how one variant looks.
type Style struct {
	Pegs  look.Palette
	Clues Clues
	Sums  bool // the digit sum of each row is worth showing
}

// Clues draws one kind of feedback.
type Clues interface {
	// width is the most that draw takes.
	width(g Grid) int
	draw(g Grid, f game.Feedback) string
	// big is draw beside pegs of several lines.
	big(g Grid, f game.Feedback) []string
	// beforePins is the width of what big draws before the pins.
	beforePins(g Grid) int
	// small is for a table of players.
	small(g Grid, f game.Feedback) string
	// legend explains the feedback, on one line if that fits.
	legend(g Grid, width int) []string
}

// Grid draws a game at one size. Until it is fitted to a width, that is the largest size of one line.
type Grid struct {
	Look   *look.Look
	Rules  game.Rules
	Style  Style
	Size   look.Size
	Detail Detail

	noSums bool // played rows have no space for their sums
}

// Width is that of a played row.
func (g Grid) Width() int {
	width := NumberWidth + g.Size.Width(g.Rules.Length) + 2 + g.Style.Clues.width(g)
	if !g.noSums {
		width += g.sumWidth()
	}
	return width
}

// Fit returns the richest grid whose rows take one line, and are no wider than width.
func (g Grid) Fit(width int) Grid {
	for _, form := range [...]struct {
		size   look.Size
		detail Detail
	}{
		{look.Wide, InFull}, {look.Wide, InWords}, {look.Wide, InBrief}, {look.Snug, InBrief},
		{look.Wide, InFigures}, {look.Snug, InFigures}, {look.Narrow, InBrief}, {look.Narrow, InFigures},
	} {
		g.Size, g.Detail, g.noSums = form.size, form.detail, false
		if g.Width() <= width {
			return g
		}
	}
	g.noSums = true
	return g
}

// FitBig is Fit for pegs of a size that takes several lines.
func (g Grid) FitBig(size look.Size, width int) (fitted Grid, ok bool) {
	for g.Size, g.Detail = size, InFull; g.Detail <= InBrief; g.Detail++ {
		if g.Width() <= width {
			return g, true
		}
	}
	return g, false
}

// FitPegs is Fit for a code with nothing beside it.
func (g Grid) FitPegs(width int) Grid {
	g.Size = look.Wide
	for g.Size < look.Narrow && g.Size.Width(g.Rules.Length) > width {
		g.Size++
	}
	return g
}

// FitFeedback is Fit for brief feedback with nothing beside it.
func (g Grid) FitFeedback(width int) Grid {
	g.Detail = InBrief
	if g.Style.Clues.width(g) > width {
		g.Detail = InFigures
	}
	return g
}

// Code draws a code as pegs, or as hidden ones if it is "".
func (g Grid) Code(code game.Code) string { return g.Look.Pegs(g.row(code), g.Size) }

func (g Grid) filled(symbol rune) game.Code {
	return game.Code(strings.Repeat(string(symbol), g.Rules.Length))
}

func (g Grid) row(code game.Code) look.Row {
	if code == "" {
		code = g.filled(look.Hidden)
	}
	return look.Row{Palette: g.Style.Pegs, Alphabet: g.Rules.Alphabet(), Code: code, Cursor: -1}
}

// Feedback draws the reply to a guess.
func (g Grid) Feedback(f game.Feedback) string { return g.Style.Clues.draw(g, f) }

// SmallFeedback is Feedback in a few cells, with no more than that detail.
func (g Grid) SmallFeedback(f game.Feedback, most Detail) string {
	g.Detail = most
	return g.Style.Clues.small(g, f)
}

// Number draws the number of a row, whose index counts from 0.
func (g Grid) Number(index int) string { return g.Look.Dim.On(figure(index+1, game.MaxLimit)) }

// Played draws a guess and its feedback.
func (g Grid) Played(index int, row game.Row) string {
	return "  " + g.Number(index) + " " + g.PlayedRow(row)[0]
}

// Editing draws an editor, showing code in place of what it holds.
func (g Grid) Editing(e *editor.Editor, code game.Code) string {
	row := g.row(code)
	row.Cursor = e.Cursor()
	return g.Look.Pegs(row, g.Size) + g.extra(e)
}

func (g Grid) extra(e *editor.Editor) string {
	if e.Extra() == 0 {
		return ""
	}
	return "  " + g.Look.Bad.On("+"+strconv.Itoa(e.Extra()))
}

// Symbols shows every symbol, in even lines.
func (g Grid) Symbols(width int) []string {
	alphabet := g.Rules.Alphabet()
	lineCount := (len(alphabet)-1)/((width+1)/4) + 1
	g.Size = look.Wide
	var lines []string
	for symbols := range slices.Chunk([]byte(alphabet), (len(alphabet)-1)/lineCount+1) {
		lines = append(lines, g.Code(game.Code(symbols)))
	}
	return lines
}

// Legend explains feedback under the rows.
func (g Grid) Legend(width int) []string { return g.Style.Clues.legend(g, width) }

// figure writes a number as wide as the largest that it can be.
func figure(n, largest int) string { return layout.Right(strconv.Itoa(n), digitsIn(largest)) }

func digitsIn(n int) int { return len(strconv.Itoa(n)) }
