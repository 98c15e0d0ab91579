package look

import (
	"slices"
	"unicode"

	"codebreaker/internal/tools/recent"
)

// The shapes of Large pegs and pins.
const (
	disc    = ".#######. ######### ######### ######### ######### ######### .#######."
	ring    = ".#######. #.......# #.......# #.......# #.......# #.......# .#######."
	pin     = ".###. ##### ##### ##### .###."
	openPin = ".###. #...# #...# #...# .###."
	dot     = "..... ..... ..#.. ..... ....."

	discWidth, pinPitch = 9, 6
)

// BigPegs draws a row of any size, as lines of one width.
func (l *Look) BigPegs(row Row, size Size) []string {
	if size >= Wide {
		return []string{l.Pegs(row, size)}
	}
	return slices.Clone(bigRows.Get(bigRowKey{l, row, size}, func() []string { return l.drawBigPegs(row, size) }))
}

type bigRowKey struct {
	look *Look
	row  Row
	size Size
}

var bigRows = recent.New[bigRowKey, []string](4096)

type bigPegKey struct {
	look *Look
	peg  peg
	size Size
}

// bigPegs makes a row that is new, as most open rows are, cheap to draw.
var bigPegs = recent.New[bigPegKey, []string](4096)

func (l *Look) drawBigPegs(row Row, size Size) []string {
	lines := make([]string, size.Lines())
	for place := range len(row.Code) {
		p := l.pegAt(row, place)
		drawn := bigPegs.Get(bigPegKey{l, p, size}, func() []string {
			if size == Medium {
				return l.mediumPeg(p)
			}
			return l.withSideMarks(p, l.largePeg(p))
		})
		for i := range lines {
			if place > 0 && size == Medium {
				lines[i] += "  "
			}
			lines[i] += drawn[i]
		}
	}
	return lines
}

func (l *Look) mediumPeg(p peg) []string {
	middle := p.sides[:1] + p.face + p.sides[1:2]
	switch {
	case p.empty && !p.cursor:
		return []string{"     ", p.ink.On("  ·  "), "     "}
	case p.color != nil && !l.ASCII:
		edge := inkOf(nil, p.color, nil)
		return []string{edge.On("▄▄▄▄▄"), p.ink.On(" " + middle + " "), edge.On("▀▀▀▀▀")}
	}
	edge := l.Dim
	if p.cursor {
		edge = l.Accent
	}
	if middle[0] == '(' || p.empty {
		middle = " " + p.face + " "
	}
	return []string{edge.On("╭───╮"), edge.On("│") + p.ink.On(middle) + edge.On("│"), edge.On("╰───╯")}
}

func (l *Look) largePeg(p peg) []string {
	const blank = "         "
	face := unicode.ToUpper(rune(p.face[0]))
	switch {
	case p.mistake, p.empty && l.ASCII:
		text := p.sides[:1] + p.face + p.sides[1:2]
		return []string{blank, blank, "   " + p.ink.On(text) + "   ", blank}
	case l.ASCII:
		lines := []string{blank}
		for figure := segments[face]; figure != ""; figure = figure[3:] {
			lines = append(lines, p.ink.On("   "+figure[:3]+"   "))
		}
		return lines
	}
	drawing := newPicture(discWidth, Large.Lines())
	switch {
	case p.empty && p.cursor:
		drawing.stamp(0, 1, ring, pixel{true, l.kind.pick(l.kind.theme.accent)})
	case p.empty:
		drawing.stamp(2, 2, dot, pixel{true, l.kind.pick(l.kind.theme.dim)})
	case p.color == nil:
		drawing.stamp(0, 1, disc, pixel{set: true})
		drawing.stamp(3, 2, font[face], pixel{})
	default:
		drawing.stamp(0, 1, disc, pixel{true, p.color})
		drawing.stamp(3, 2, font[face], pixel{true, textOn(p.color)})
	}
	return drawing.lines()
}

// withSideMarks adds a column on each side of a Large peg, to mark the cursor or a held peg.
func (l *Look) withSideMarks(p peg, lines []string) []string {
	left, right := []string{" ", " ", " ", " "}, []string{" ", " ", " ", " "}
	if p.cursor && !p.empty {
		left, right = []string{" ", "╭", "│", "╰"}, []string{" ", "╮", "│", "╯"}
	}
	if p.held {
		left[2], right[2] = "=", "="
	}
	for i, line := range lines {
		lines[i] = l.Accent.On(left[i]) + line + l.Accent.On(right[i])
	}
	return lines
}
