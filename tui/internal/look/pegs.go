package look

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
)

// Size is how much space a peg takes.
type Size int

// The sizes, largest first.
const (
	Large  Size = iota - 2 // a disc with a drawn figure
	Medium                 // a tile around an ordinary character
	Wide                   // three cells and a gap
	Snug                   // three cells
	Narrow                 // two cells
)

// Width is the number of cells that so many pegs take.
func (s Size) Width(pegs int) int {
	return [...]int{(discWidth + 2) * pegs, 7*pegs - 2, 4*pegs - 1, 3 * pegs, 2 * pegs}[s-Large]
}

// Lines is the height of a peg. One of several lines has its own gap around it.
func (s Size) Lines() int { return [...]int{4, 3, 1, 1, 1}[s-Large] }

// Symbols that are not colors or digits.
const (
	Hole   = 0    // no peg yet
	Masked = '*'  // a peg of a secret that is being typed
	Hidden = 0x7f // a peg of the code to find
)

// Palette is a series of colors for the symbols of an alphabet.
type Palette int

// The palettes of every theme.
const (
	Distinct Palette = iota // up to 15 colors that are easy to tell apart
	Gradient                // ten from cold to hot
)

// paint is the color of a peg, which is nil where there is none, and the ink that fills it.
type paint struct {
	ink   Ink
	color ansi.Color
}

func (k kind) buildPalettes(l *Look) (palettes [Gradient + 1][]paint) {
	for palette, shades := range [...][]shade{Distinct: k.theme.colors[:], Gradient: k.theme.digits[:]} {
		for _, s := range shades {
			p := paint{ink: l.Strong}
			if l.colored {
				p = paint{k.fill(s), k.pick(s)}
			}
			palettes[palette] = append(palettes[palette], p)
		}
	}
	return palettes
}

// Row is pegs to draw. A symbol that is not in the alphabet is marked as a mistake.
type Row struct {
	Palette  Palette
	Alphabet string
	Code     game.Code
	Cursor   int    // the place that has it, or -1
	Held     uint16 // a bit for each place
}

// peg is all that decides how one place looks.
type peg struct {
	paint
	face                         string
	sides                        string // left, right, and left when narrow
	empty, mistake, cursor, held bool
}

func (l *Look) pegAt(row Row, place int) peg {
	symbol := row.Code[place]
	p := peg{
		paint: l.palettes[Distinct][game.MaxColors-1], // gray
		face:  string(row.Code[place : place+1]), sides: "   ",
		empty: symbol == Hole, cursor: place == row.Cursor, held: row.Held>>place&1 == 1,
	}
	switch {
	case p.cursor && p.held:
		p.sides = "[=>"
	case p.cursor:
		p.sides = "[]>"
	case p.held:
		p.sides = "==="
	case !l.colored && !p.empty:
		p.sides = "() " // keeps a peg apart from the numbers around it
	}
	switch index := strings.IndexByte(row.Alphabet, symbol); {
	case index >= 0:
		p.paint = l.palettes[row.Palette][index]
	case p.empty && p.cursor:
		p.paint, p.face = paint{ink: l.Accent}, "_"
	case p.empty:
		p.paint, p.face = paint{ink: l.Dim}, "·"
	case symbol == Hidden:
		p.face = "?"
	case symbol != Masked:
		p.paint, p.sides, p.mistake = paint{ink: l.Bad}, "!!!", true
	}
	return p
}

// PegInk is the ink of a palette's peg.
func (l *Look) PegInk(palette Palette, index int) Ink { return l.palettes[palette][index].ink }

// Pegs draws a row on one line, so in a size no larger than Wide.
func (l *Look) Pegs(row Row, size Size) string {
	var line strings.Builder
	line.Grow(48 * len(row.Code))
	var open Ink // empty places share one ink, which keeps a frame short
	for place := range len(row.Code) {
		p := l.pegAt(row, place)
		if open != "" && (open != p.ink || !p.empty) {
			line.WriteString(ansi.ResetStyle)
			open = ""
		}
		if place > 0 && size == Wide {
			line.WriteByte(' ')
		}
		if open == "" {
			line.WriteString(string(p.ink))
			open = p.ink
		}
		if size == Narrow {
			line.WriteByte(p.sides[2])
			line.WriteString(p.face)
		} else {
			line.WriteByte(p.sides[0])
			line.WriteString(p.face)
			line.WriteByte(p.sides[1])
		}
	}
	if open != "" {
		line.WriteString(ansi.ResetStyle)
	}
	return line.String()
}
