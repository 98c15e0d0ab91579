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

// All of them give the numbers.
const (
	InWords Detail = iota
	InBrief
	InFigures
)

// NumberWidth is what the marker and the number before a row take.
const NumberWidth = len("> 10 ")

// Style is how one variant looks.
type Style struct {
	Pegs  look.Palette
	Clues Clues
}

// Clues draws one kind of feedback.
type Clues interface {
	// width is the most that draw takes.
	width(g Grid) int
	draw(g Grid, f game.Feedback) string
	// small is for a table of players.
	small(g Grid, f game.Feedback) string
	// legend explains the feedback, in a side panel or else under the rows.
	legend(g Grid, beside bool) []string
}

// Grid draws a game at one size, which is the largest until it is fitted.
type Grid struct {
	Look   *look.Look
	Rules  game.Rules
	Style  Style
	Size   look.Size
	Detail Detail
}

// Width is that of a played row.
func (g Grid) Width() int {
	return NumberWidth + g.Size.Width(g.Rules.Length) + 2 + g.Style.Clues.width(g)
}

// Fit returns the richest grid whose rows are no wider than width.
func (g Grid) Fit(width int) Grid {
	for _, form := range [...]struct {
		size   look.Size
		detail Detail
	}{
		{look.Wide, InWords}, {look.Wide, InBrief}, {look.Snug, InBrief},
		{look.Wide, InFigures}, {look.Snug, InFigures}, {look.Narrow, InBrief}, {look.Narrow, InFigures},
	} {
		g.Size, g.Detail = form.size, form.detail
		if g.Width() <= width {
			break
		}
	}
	return g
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
func (g Grid) Code(code game.Code) string {
	if code == "" {
		return g.filled(look.Hidden)
	}
	return g.pegs(code, -1)
}

// Holes draws a row with no pegs in it.
func (g Grid) Holes() string { return g.filled(look.Hole) }

func (g Grid) filled(symbol rune) string {
	return g.pegs(game.Code(strings.Repeat(string(symbol), g.Rules.Length)), -1)
}

func (g Grid) pegs(code game.Code, cursor int) string {
	return g.Look.Pegs(g.Style.Pegs, g.Rules.Alphabet(), code, cursor, g.Size)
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
	return "  " + g.Number(index) + " " + g.Code(row.Guess) + "  " + g.Feedback(row.Feedback)
}

// Open draws the row that is being put together.
func (g Grid) Open(index int, e *editor.Editor) string {
	return g.Look.Accent.On("▸ "+figure(index+1, game.MaxLimit)) + " " + g.Editing(e, e.Code())
}

// Editing draws an editor, showing code in place of what it holds.
func (g Grid) Editing(e *editor.Editor, code game.Code) string {
	line := g.pegs(code, e.Cursor())
	if e.Extra() > 0 {
		line += "  " + g.Look.Bad.On("+"+strconv.Itoa(e.Extra()))
	}
	return line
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

// SideLegend explains feedback in a side panel.
func (g Grid) SideLegend() []string { return g.Style.Clues.legend(g, true) }

// Legend explains feedback under the rows, where there is no side panel.
func (g Grid) Legend(width int) []string {
	lines := g.Style.Clues.legend(g, false)
	if all := strings.Join(lines, "   "); layout.Width(all) <= width {
		return []string{all}
	}
	return lines
}

// figure writes a number as wide as the largest that it can be.
func figure(n, largest int) string { return layout.Right(strconv.Itoa(n), digitsIn(largest)) }

func digitsIn(n int) int { return len(strconv.Itoa(n)) }
