package look

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// pixel is half a cell, which makes it about square.
type pixel struct {
	set   bool
	color ansi.Color // nil is the color of ordinary text
}

// picture is rows of pixels, two to a line.
type picture [][]pixel

func newPicture(width, lines int) picture {
	p := make(picture, 2*lines)
	for y := range p {
		p[y] = make([]pixel, width)
	}
	return p
}

// stamp paints each # of a shape, whose rows are parted by blanks.
func (p picture) stamp(left, top int, shape string, with pixel) {
	for y, row := range strings.Fields(shape) {
		for x := range len(row) {
			if row[x] == '#' {
				p[top+y][left+x] = with
			}
		}
	}
}

// lines draws the picture in half blocks. Whole cells are a background where
// they can be, as that leaves no seam between lines in any font.
func (p picture) lines() []string {
	lines := make([]string, len(p)/2)
	for y := range lines {
		var line, run strings.Builder
		var ink Ink
		for x, upper := range p[2*y] {
			next, glyph := cellOf(upper, p[2*y+1][x])
			if next != ink {
				line.WriteString(ink.On(run.String()))
				run.Reset()
			}
			ink = next
			run.WriteString(glyph)
		}
		lines[y] = line.String() + ink.On(run.String())
	}
	return lines
}

func cellOf(upper, lower pixel) (Ink, string) {
	switch {
	case !upper.set && !lower.set:
		return "", " "
	case upper == lower && upper.color == nil:
		return "", "█"
	case upper == lower:
		return inkOf(nil, nil, upper.color), " "
	case !upper.set:
		return inkOf(nil, lower.color, nil), "▄"
	}
	return inkOf(nil, upper.color, lower.color), "▀"
}

// Squares draws a QR code in black on white, with a margin. It is nil where that cannot be shown.
func (l *Look) Squares(size int, isBlack func(x, y int) bool) []string {
	const margin = 2
	black, white := l.kind.pick(shade{"#000000", 16, ansi.Black}), l.kind.pick(shade{"#ffffff", 231, ansi.BrightWhite})
	if l.ASCII || !l.colored {
		return nil
	}
	p := newPicture(size+2*margin, (size+1)/2+margin)
	for y, row := range p {
		for x := range row {
			row[x] = pixel{true, white}
			if isBlack(x-margin, y-margin) {
				row[x].color = black
			}
		}
	}
	return p.lines()
}
