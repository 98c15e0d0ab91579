package tui

import (
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

const (
	narrowestSide, usualSide = 22, 27
	// aroundBoard is the lines of the title, the status and the keys.
	aroundBoard = 3
)

// boardParts is what differs between the screens that show a board.
type boardParts struct {
	entry   *entry
	rows    []game.Row
	open    bool         // the next row can be filled
	code    game.Code    // "" while it is hidden
	title   string       // on the frame
	outcome game.Outcome // once the game has ended, it colors the frame and hides the notes
	marked  []int        // rows to point at, from 1

	// opponent is a second board, shown if there is space for both.
	opponent *boardParts
	// headline is drawn large above the notes, in a window with space to spare.
	headline string
	// side draws the panel under the notes. If neither that panel nor the opponent's board fits,
	// underRows draws a short form of it under the rows.
	side      func(width, height int) []string
	underRows func(width int) []string

	drawnOpen []string // the open row, if drawing the board has shown it
	openTop   int      // its first line
}

func (b *boardParts) over() bool { return b.outcome != "" && b.outcome != game.Playing }

// arrangement is how a board uses a window. It does not depend on the status message, so a message
// never changes the size of the pegs.
type arrangement struct {
	frame
	boards    int
	gap, side int // widths; side is 0 without a side panel
}

func (a arrangement) width() int {
	boards := a.boards*(a.frame.width()+a.gap) - a.gap
	if a.side == 0 {
		return boards
	}
	return boards + a.gap + a.side
}

// arrange finds the largest pegs that leave space for a side panel or an opponent.
func arrange(v *visit, parts *boardParts) arrangement {
	width, g := v.width-margins, newGrid(v.look, parts.entry.rules)
	height := v.height - aroundBoard - 1 // keep a line for the note that a guest gets after the first guess
	// The last two rows are seldom needed, and are not worth smaller pegs until then.
	const usualRows = 8
	played := len(parts.rows)
	if parts.opponent != nil {
		played = max(played, len(parts.opponent.rows))
	}
	rows := min(max(g.Rules.Limit-2, usualRows, played+1), g.Rules.Limit)

	a := arrangement{frame: frame{framed: v.isTall()}, boards: 1, gap: 2}
	share, forNotes := width-a.gap-narrowestSide, 10
	if parts.opponent != nil && a.framed {
		a.boards, share, forNotes = 2, width/2, narrowestSide/2+a.gap
	}
	for _, size := range [...]look.Size{look.Large, look.Medium} {
		big, fits := g.FitBig(size, share-frameEdge)
		// Shorten the feedback if that makes space for the notes.
		plainer, ok := g.FitBig(size, share-frameEdge-forNotes)
		if ok && (plainer.Detail <= grid.InWords || a.boards > 1) {
			big = plainer
		}
		if f := (frame{big, true, true}); fits && f.height(rows) <= height {
			a.frame = f
			return a.withSide(width, [...]int{54, 46}[size-look.Large])
		}
	}
	a.grid = g.Fit(share - frameEdge)
	if a.grid.Size == look.Narrow || a.grid.Width() > share-frameEdge {
		a.boards, a.grid = 1, g.Fit(width)
		if inside := g.Fit(width - frameEdge); a.framed && inside.Size != look.Narrow {
			a.grid = inside
		}
		a.framed = a.framed && a.grid.Width()+frameEdge <= width
	}
	rows = g.Rules.Limit
	if parts.over() && (parts.opponent == nil || parts.opponent.over()) {
		rows = played
	}
	a.codeInBox = a.framed && frame{a.grid, true, true}.height(rows) <= height
	return a.withSide(width, max(30, look.Wide.Width(g.Rules.Symbols)+len(" 12 ")))
}

// withSide adds a side panel, if the boards leave enough width for one.
func (a arrangement) withSide(width, widest int) arrangement {
	spare := width - a.boards*a.frame.width()
	a.gap = min(a.gap, spare)
	if spare == usualSide+1 {
		a.gap = 1
	}
	a.side = min(spare-a.boards*a.gap, widest)
	if a.side < narrowestSide {
		a.side = 0
	}
	return a
}

// boardPage completes a page with a board and what there is space for beside it.
func boardPage(v *visit, parts boardParts, p page) page {
	a, e := arrange(v, &parts), parts.entry
	p.framed = a.framed
	p.wantWidth, p.wantHeight = a.width(), a.height(e.rules.Limit)+aroundBoard+1
	width := v.innerWidth(p.wantWidth)

	if len(p.result) > 1 {
		p.result = layout.Pack(p.result, " ", width)
	}
	var legend []string // beside the board if it fits there
	if !parts.over() && a.side >= usualSide && v.height >= usualHeight {
		legend = a.grid.Legend(usualSide)
		if layout.Widest(legend) > a.side {
			legend = nil
		}
	}
	switch noted := e.noteStatus(a.grid, a.side > 0, width); {
	case parts.open && e.noting:
		p.status = noted
	case parts.open && len(noted) > 0:
		p.status = slices.Concat(noted, p.status)
	case len(p.status)+len(p.result)+len(legend) == 0 && (parts.underRows == nil || a.boards > 1 || a.side > 0):
		p.status = a.grid.Legend(width)
	}
	if parts.underRows != nil && a.boards == 1 && a.side == 0 && !e.noting {
		p.status = slices.Concat(parts.underRows(width), p.status)
	}
	p.body = func(width, height int) []string {
		columns := [][]string{a.draw(&parts, height)}
		v.last.frame, v.last.entry, v.last.rows = a.frame, e, parts.rows
		v.last.open, v.last.openTop = parts.drawnOpen, parts.openTop
		if a.boards > 1 {
			columns = append(columns, a.draw(parts.opponent, height))
		}
		if a.side > 0 {
			panel, drawn := a.sidePanel(&parts, legend, height)
			columns, v.last.side = append(columns, panel), drawn
		}
		return a.join(v, columns, width, height)
	}
	return p
}

// join centers the boards and the side panel. Only the panel's lines differ in width.
func (a arrangement) join(v *visit, columns [][]string, width, height int) []string {
	margin, gap, blank := layout.Spaces((width-a.width())/2), layout.Spaces(a.gap), layout.Spaces(a.frame.width())
	lines := make([]string, height)
	for y := range lines {
		cells := [3]string{blank, blank}
		cells[len(columns)-1] = ""
		for x, column := range columns {
			if y < len(column) {
				cells[x] = column[y]
			}
		}
		pieces := [...]string{margin, cells[0], gap, cells[1], gap, cells[2]}
		lines[y] = v.bodyLine(y, pieces[:2*len(columns)]...)
	}
	return lines
}

func (a arrangement) sidePanel(parts *boardParts, legend []string, height int) ([]string, drawnSide) {
	l, e := a.grid.Look, parts.entry
	lines := make([]string, 0, height)
	if a.framed {
		lines = append(lines, "")
	}
	if !parts.over() {
		if a.grid.Size < look.Wide && parts.headline != "" {
			lines = append(append(lines,
				banner(l, l.Accent, a.side, max(height/8, int(look.Tall)), strings.ToUpper(parts.headline))...), "")
		}
		const leftForSide = 5
		lines = append(append(lines, e.notePanel(a.grid, parts.open, a.side, height-len(lines)-leftForSide)...), "")
		if legend != nil && len(lines)+len(legend)+leftForSide < height {
			lines = append(append(lines, legend...), "")
		}
	}
	lines = clipped(lines, a.side, height)
	if parts.side == nil || len(lines) == height {
		return lines, drawnSide{}
	}
	side := drawnSide{draw: parts.side, top: len(lines), width: a.side, height: height - len(lines)}
	side.lines = side.redraw()
	return append(lines, side.lines...), side
}

// clipped cuts lines to a size, in place.
func clipped(lines []string, width, height int) []string {
	lines = lines[:min(len(lines), height)]
	for i, line := range lines {
		lines[i] = layout.Clip(line, width)
	}
	return lines
}

// banner draws the first wording that fits, as large as it can, or else nothing.
func banner(l *look.Look, ink look.Ink, width, height int, wordings ...string) []string {
	for _, size := range [...]look.Lettering{look.Huge, look.Tall} {
		for _, wording := range wordings {
			if int(size) > height {
				break
			}
			if lines := l.Letters(ink, wording, size); lines != nil && layout.Width(lines[0]) <= width {
				return lines
			}
		}
	}
	return nil
}
