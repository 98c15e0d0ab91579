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

// The rows of a board, in any size. They start at the pegs, without a number.

// Middle is the line of a row on which text goes.
func (g Grid) Middle() int { return g.Size.Lines() / 2 }

// centered makes a line as high as the pegs.
func (g Grid) centered(text string) []string {
	lines := slices.Repeat([]string{layout.Spaces(layout.Width(text))}, g.Size.Lines())
	lines[g.Middle()] = text
	return lines
}

// BigCode is [Grid.Code] in any size.
func (g Grid) BigCode(code game.Code) []string { return g.Look.BigPegs(g.row(code), g.Size) }

// EmptyRow draws a row with no pegs in it. Big ones have holes for their pins too.
func (g Grid) EmptyRow() []string {
	lines := g.BigCode(g.filled(look.Hole))
	if g.Size < look.Wide {
		lines[g.Middle()] += layout.Spaces(g.sumWidth()+2+g.Style.Clues.beforePins(g)) +
			g.Look.PinHoles(g.Rules.Length, g.Size)
	}
	return lines
}

// PlayedRow draws a guess and its feedback.
func (g Grid) PlayedRow(row game.Row) []string {
	lines := g.BigCode(row.Guess)
	if g.sumWidth() > 0 && !g.noSums {
		lines = layout.Join("", lines, g.sum(g.Look.Strong, sumOf(row.Guess), row.Guess != ""))
	}
	if g.Size < look.Wide {
		return layout.Join("  ", lines, g.Style.Clues.big(g, row.Feedback))
	}
	lines[0] += "  " + g.Feedback(row.Feedback)
	return lines
}

// OpenRow draws the row that is being put together, after these rows.
func (g Grid) OpenRow(e *editor.Editor, rows []game.Row) []string {
	row := g.row(e.Code())
	row.Cursor, row.Held = e.Cursor(), e.Held()
	lines := g.Look.BigPegs(row, g.Size)
	switch {
	case e.Extra() > 0:
		lines[g.Middle()] += g.extra(e)
	case g.Style.Sums:
		lines = layout.Join("", lines, g.runningSum(e.Code(), rows))
	}
	return lines
}

// CodeRow draws the code, hidden if it is "", with its sum once the rows give that.
func (g Grid) CodeRow(code game.Code, rows []game.Row) []string {
	lines := g.BigCode(code)
	if sum, known := codeSum(rows); known && g.Style.Sums {
		lines = layout.Join("", lines, g.sum(g.Look.Good, sum, true))
	}
	return lines
}

// Places numbers the places of a row.
func (g Grid) Places() string {
	var line strings.Builder
	for place := range g.Rules.Length {
		number := strconv.Itoa(place + 1)
		if g.Size == look.Narrow { // two figures would run into the next
			number = number[len(number)-1:]
		}
		face := g.Size.Width(place+1) - (g.Size.Width(1)-1)/2
		line.WriteString(layout.Right(number, face-line.Len()))
	}
	return g.Look.Dim.On(line.String())
}
