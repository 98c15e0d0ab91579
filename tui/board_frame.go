package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/recent"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
	"codebreaker/tui/internal/scroll"
)

const (
	// frameEdge is what a frame adds to a row: its left edge is the marker's column.
	frameEdge = len(" |")
	// numberedFrom is the shortest row that gets its places numbered.
	numberedFrom = 6
)

// frame draws a board: the rows, and the code at their far end.
type frame struct {
	grid      grid.Grid
	framed    bool // a small window has no lines for a frame, or for the code
	codeInBox bool // the code is drawn in its own box, not in the bottom edge
}

func (f frame) width() int {
	if f.framed {
		return f.grid.Width() + frameEdge
	}
	return f.grid.Width()
}

// extraLines counts the lines that are not rows.
func (f frame) extraLines() (lines int) {
	if f.grid.Rules.Length >= numberedFrom {
		lines++
	}
	if f.framed {
		lines += 2
	}
	if f.codeInBox {
		lines += 1 + f.grid.Size.Lines()
	}
	return lines
}

// height is the number of lines that the rows take with a gap between them.
func (f frame) height(rows int) int {
	lines := f.extraLines() + rows*max(f.grid.Size.Lines(), 2)
	if !f.codeInBox {
		lines--
	}
	return lines
}

// draw shows as many rows as fit, as lines of one width. If there is space for most of the gaps
// between rows, the first rows get them, so that a long message does not shift the board.
func (f frame) draw(b *boardParts, height int) []string {
	g, l := f.grid, f.grid.Look
	ink, pointer := l.Dim, l.Badge
	if b.outcome == game.Won {
		ink = l.Good
	} else if b.over() {
		ink, pointer = l.Bad, l.Bad
	}
	fit, total := max((height-f.extraLines())/g.Size.Lines(), 1), g.Rules.Limit
	if b.over() { // unused rows are shown only if there is space to spare
		total = max(min(total, fit, (height-f.extraLines()+1)/2), len(b.rows))
	} else if !b.open {
		total = max(min(total, fit), len(b.rows))
	}
	shown, top := min(total, fit), b.entry.topRow(len(b.rows), b.open, total, fit)
	gaps := min(fit-total, total-1)
	if f.codeInBox {
		gaps = min(fit-total, total)
	}
	if gaps < total/2 || g.Size < look.Wide {
		gaps = 0
	}

	lines := make([]string, 0, height)
	if f.framed {
		lines = append(lines, f.edge(ink, "╭", "─ ", b.title, moreRows(l, "↑", top, " (PgUp)"), "╮"))
	}
	if g.Rules.Length >= numberedFrom {
		lines = f.appendRow(lines, ink, "", []string{g.Places()})
	}
	first := len(lines)
	empty, each := f.emptyRows(ink), g.Size.Lines()
	for index := top; index < top+shown; index++ {
		switch {
		case slices.Contains(b.marked, index+1):
			lines = f.appendMarked(lines, pointer, ink, index, g.PlayedRow(b.rows[index]))
		case index < len(b.rows):
			lines = append(lines, f.playedRow(ink, index, b.rows[index])...)
		case index == len(b.rows) && b.open:
			b.drawnOpen, b.openTop = f.openRow(b.entry, b.rows), len(lines)
			lines = append(lines, b.drawnOpen...)
		default:
			lines = append(lines, empty.rows[index*each:][:each]...)
		}
		if index < gaps {
			lines = append(lines, empty.gap)
		}
	}
	below := total - top - shown
	if !f.framed {
		if shown > 2 {
			scroll.MarkCuts(l, lines[first:], top, below)
			last := len(lines) - 1
			lines[first], lines[last] = layout.Left(lines[first], f.width()), layout.Left(lines[last], f.width())
		}
		return lines
	}
	code, cut := g.CodeRow(b.code, b.rows), moreRows(l, "↓", below, " (PgDn)")
	if !f.codeInBox {
		code[0] = l.Strong.On(ansi.Strip(code[0])) // filled pegs would run into the lines above and below
		if cut != "" && b.code == "" && layout.Width(code[0]+cut)+len("+---    -+") > f.width() {
			code[0] = ""
		}
		if cut == "" && b.code != "" {
			cut = l.Dim.On("the code")
		}
		return append(lines, f.edge(ink, "╰", "─── ", code[0], cut, "╯"))
	}
	if g.Size == look.Large && b.code != "" { // drawn figures cannot be selected
		code[g.Middle()] += "  " + l.Strong.On(g.Rules.FormatCode(b.code))
	}
	lines = f.appendRow(append(lines, f.edge(ink, "├", "─ ", l.Dim.On("the code"), cut, "┤")), ink, "", code)
	return append(lines, f.edge(ink, "╰", "", "", "", "╯"))
}

type playedRowKey struct {
	frame frame
	ink   look.Ink
	index int
	row   game.Row
}

var playedRows = recent.New[playedRowKey, []string](8192)

func (f frame) playedRow(ink look.Ink, index int, row game.Row) []string {
	return playedRows.Get(playedRowKey{f, ink, index, row}, func() []string {
		return f.appendRow(nil, ink, f.grid.Number(index), f.grid.PlayedRow(row))
	})
}

// emptyBoard is the lines of a board that are the same in every game.
type emptyBoard struct {
	rows []string
	gap  string
}

type emptyBoardKey struct {
	frame frame
	ink   look.Ink
}

var emptyBoards = recent.New[emptyBoardKey, emptyBoard](1024)

func (f frame) emptyRows(ink look.Ink) emptyBoard {
	return emptyBoards.Get(emptyBoardKey{f, ink}, func() emptyBoard {
		board, holes := emptyBoard{gap: f.appendRow(nil, ink, "", []string{""})[0]}, f.grid.EmptyRow()
		for index := range f.grid.Rules.Limit {
			board.rows = f.appendRow(board.rows, ink, f.grid.Number(index), holes)
		}
		return board
	})
}

func moreRows(l *look.Look, arrow string, rows int, key string) string {
	if rows == 0 {
		return ""
	}
	return l.Dim.On(fmt.Sprintf("%s %d more%s", arrow, rows, l.KeyTip(key)))
}

type edgeKey struct {
	ink                           look.Ink
	width                         int
	left, lead, text, note, right string
}

var edges = recent.New[edgeKey, string](1024)

// edge draws a line across the frame, with a text near each end. The right one
// is dropped if the two do not fit.
func (f frame) edge(ink look.Ink, left, lead, text, note, right string) string {
	key := edgeKey{ink, f.width(), left, lead, text, note, right}
	return edges.Get(key, key.draw)
}

func (e edgeKey) draw() string {
	ink, left, lead, text, note, right, rest := e.ink, e.left, e.lead, e.text, e.note, e.right, e.width-2
	if text != "" {
		text = layout.Clip(text, rest-layout.Width(lead)-1) + " "
		left += lead
		rest -= layout.Width(lead) + layout.Width(text)
	}
	if width := layout.Width(note) + len("  -"); note != "" && width <= rest {
		return ink.On(left) + text + ink.On(strings.Repeat("─", rest-width)) + " " + note + ink.On(" ─"+right)
	}
	return ink.On(left) + text + ink.On(strings.Repeat("─", rest)+right)
}

// appendRow puts a row between the frame's sides, with its number, if it has one, on the middle line.
func (f frame) appendRow(lines []string, ink look.Ink, number string, row []string) []string {
	left := " "
	if f.framed {
		left = ink.On("│")
	}
	return f.appendLines(lines, ink, left+"    ", left+" "+cmp.Or(number, "  ")+" ", row)
}

// appendMarked is appendRow for a row with a pointer in place of the left side.
func (f frame) appendMarked(lines []string, mark, ink look.Ink, index int, row []string) []string {
	margin := mark.On(phrase.If(len(row) > 1, "│    "))
	return f.appendLines(lines, ink, margin, mark.On(fmt.Sprintf("▸ %2d ", index+1)), row)
}

// appendLines starts the middle line of a row with label and the others with margin, and ends each at the right side.
func (f frame) appendLines(lines []string, ink look.Ink, margin, label string, row []string) []string {
	right, width := "", f.width()-grid.NumberWidth
	if f.framed {
		right, width = ink.On("│"), width-1
	}
	for y, line := range row {
		left := margin
		if y == f.grid.Middle() {
			left = label
		}
		spare := width - layout.Width(line)
		if spare < 0 {
			line = layout.Left(line, width)
		}
		lines = append(lines, left+line+layout.Spaces(spare)+right)
	}
	return lines
}

func (f frame) openRow(e *entry, rows []game.Row) []string {
	l := f.grid.Look
	return f.appendMarked(nil, l.Accent, l.Dim, len(rows), f.grid.OpenRow(e.row, rows))
}
