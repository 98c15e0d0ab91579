package grid

import (
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
	"codebreaker/tui/internal/notes"
)

// Notes draws a sheet as a table: the symbols, and under them a line for each
// place. chosen is the line being edited, or -1. Where the table is too high,
// it keeps to the places that have something to show.
func (g Grid) Notes(sheet *notes.Sheet, chosen, width, height int) []string {
	symbols, label := g.Rules.Symbols, 1+digitsIn(g.Rules.Length)
	size := min(max(g.Size, look.Medium), look.Wide)
	for size < look.Narrow && label+marginOf(size)+size.Width(symbols) > width {
		size++
	}
	g.Size = size
	tables := (size.Width(symbols)-1)/max(width-label, 1) + 1
	across := (symbols-1)/tables + 1
	// Two cells have no space for a mark that could belong to only one figure.
	marksUnder, head := size == look.Narrow && !sheet.Blank(notes.Everywhere), size.Lines()
	if marksUnder {
		head++
	}
	whole := tables*(head+g.Rules.Length) <= height
	doubleSpaced := size == look.Medium && 5*g.Rules.Length <= height

	var lines []string
	for first := 0; first < symbols; first += across {
		last := min(first+across, symbols)
		for line := range g.Rules.Length + 1 {
			if !whole && line != notes.Everywhere && line != chosen && sheet.Blank(line) {
				continue
			}
			name := phrase.If(line != notes.Everywhere, strconv.Itoa(line))
			start := g.Look.Dim.On(layout.Right(name, label))
			if line == chosen {
				start = g.Look.Accent.On("▸" + layout.Right(name, label-1))
			}
			start += layout.Spaces(marginOf(size))
			switch {
			case line == notes.Everywhere && size == look.Medium:
				lines = append(lines, g.bigSymbols(sheet, start, first, last)...)
			case line == notes.Everywhere && marksUnder:
				lines = append(lines, layout.Spaces(label)+g.noteLine(&notes.Sheet{}, line, first, last),
					start+g.noteLine(sheet, line, first, last))
			default:
				lines = append(lines, start+g.noteLine(sheet, line, first, last))
				if doubleSpaced && line < g.Rules.Length {
					lines = append(lines, "")
				}
			}
		}
	}
	return lines
}

// marginOf is an extra blank after a table's labels, for pegs that have gaps between them.
func marginOf(size look.Size) int {
	if size > look.Wide {
		return 0
	}
	return 1
}

// NoteLine draws one line of a sheet with every symbol named, in two parts if
// one would be too wide.
func (g Grid) NoteLine(sheet *notes.Sheet, line, width int) []string {
	g.Size = look.Snug
	parts := make([]string, 1, 2)
	if g.Size.Width(g.Rules.Symbols) > width {
		parts = parts[:2]
	}
	for symbol := range g.Rules.Symbols {
		parts[symbol*len(parts)/g.Rules.Symbols] += g.noted(sheet[line][symbol], symbol)
	}
	return parts
}

// NoteList names the marks alone, for a window with no space for the table.
func (g Grid) NoteList(sheet *notes.Sheet) (texts []string) {
	g.Size = look.Narrow
	for line := range g.Rules.Length + 1 {
		if sheet.Blank(line) {
			continue
		}
		name := "Notes: "
		if line != notes.Everywhere {
			name = "place " + strconv.Itoa(line) + ": "
		}
		name = g.Look.Dim.On(name)
		for symbol, mark := range sheet[line] {
			if mark != notes.None {
				texts, name = append(texts, name+g.noted(mark, symbol)), ""
			}
		}
	}
	return texts
}

// noted draws a symbol with its mark, in two cells or three.
func (g Grid) noted(mark notes.Mark, symbol int) string {
	ink, face := g.Look.PegInk(g.Style.Pegs, symbol), g.Rules.Alphabet()[symbol:symbol+1]
	if mark == notes.CrossedOut {
		ink = g.Look.Dim
	}
	return ink.On([...]string{" ", "×", "✓"}[mark] + face + phrase.If(g.Size != look.Narrow, " "))
}

// noteLine is a line of the table. In a Narrow one, a mark stands alone under its symbol.
func (g Grid) noteLine(sheet *notes.Sheet, line, first, last int) string {
	var text strings.Builder
	gap, narrow := layout.Spaces(g.Size.Width(2)-g.Size.Width(1)-min(g.Size.Width(1), 3)), g.Size == look.Narrow
	if g.Size == look.Medium {
		text.WriteByte(' ')
	}
	for symbol := first; symbol < last; symbol++ {
		if symbol > first {
			text.WriteString(gap)
		}
		ink, face := g.Look.Dim, " · "
		switch mark := sheet[line][symbol]; {
		case line == notes.Everywhere && (!narrow || sheet.Blank(line)), mark == notes.Certain && !narrow:
			text.WriteString(g.noted(mark, symbol))
			continue
		case mark == notes.Certain:
			ink, face = g.Look.Good, " ✓ "
		case mark == notes.CrossedOut:
			ink, face = g.Look.Bad, " × "
		case sheet.CrossedOut(line, symbol):
			face = " × "
		case line == notes.Everywhere:
			face = "   "
		}
		if narrow {
			face = face[:len(face)-1]
		}
		text.WriteString(ink.On(face))
	}
	return text.String()
}

// bigSymbols is the head of the table in Medium pegs.
func (g Grid) bigSymbols(sheet *notes.Sheet, start string, first, last int) []string {
	var blocks [][]string
	for symbol := first; symbol < last; symbol++ {
		peg, mark := g.BigCode(game.Code(g.Rules.Alphabet()[symbol:symbol+1])), sheet[notes.Everywhere][symbol]
		switch face := g.Rules.Alphabet()[symbol:symbol+1] + " "; mark {
		case notes.CrossedOut:
			peg = []string{"     ", " " + g.noted(mark, symbol) + " ", "     "}
		case notes.Certain:
			peg[1] = strings.Replace(peg[1], " "+face, "✓"+face, 1)
		}
		blocks = append(blocks, peg)
	}
	margin := layout.Spaces(layout.Width(start))
	return layout.Join("", []string{margin, start, margin}, layout.Join("  ", blocks...))
}
