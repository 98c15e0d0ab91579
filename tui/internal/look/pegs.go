package look

import (
	"strings"

	"codebreaker/game"
)

// Size is how much room a peg takes.
type Size int

// The sizes, largest first.
const (
	Wide   Size = iota // three cells and a gap
	Snug               // three cells
	Narrow             // two cells
)

// Width is the number of cells that so many pegs take.
func (s Size) Width(pegs int) int {
	return [...]int{Wide: 4*pegs - 1, Snug: 3 * pegs, Narrow: 2 * pegs}[s]
}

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

func (k kind) buildPalettes(l *Look) (palettes [Gradient + 1][]Ink) {
	for palette, shades := range [...][]shade{Distinct: k.theme.colors[:], Gradient: k.theme.digits[:]} {
		for _, s := range shades {
			ink := l.Strong
			if l.colored {
				ink = k.fill(s)
			}
			palettes[palette] = append(palettes[palette], ink)
		}
	}
	return palettes
}

// Pegs draws a code with the cursor on one place, or with -1 on none. A symbol
// that is not in the alphabet is marked as a mistake.
func (l *Look) Pegs(palette Palette, alphabet string, code game.Code, cursor int, size Size) string {
	var row strings.Builder
	row.Grow(48 * len(code))
	for place := range len(code) {
		if place > 0 && size == Wide {
			row.WriteByte(' ')
		}
		ink, face := l.palettes[Distinct][game.MaxColors-1], string(code[place:place+1]) // gray
		sides := "   "                                                                   // left, right, and left when narrow
		if place == cursor {
			sides = "[]>"
		} else if !l.colored && code[place] != Hole {
			sides = "() " // keeps a peg apart from the numbers around it
		}
		switch index := strings.Index(alphabet, face); {
		case index >= 0:
			ink = l.palettes[palette][index]
		case code[place] == Hole && place == cursor:
			ink, face = l.Accent, "_"
		case code[place] == Hole:
			ink, face = l.Dim, "·"
		case code[place] == Hidden:
			face = "?"
		case code[place] != Masked:
			ink, sides = l.Bad, "!!!"
		}
		if size == Narrow {
			row.WriteString(ink.On(sides[2:] + face))
		} else {
			row.WriteString(ink.On(sides[:1] + face + sides[1:2]))
		}
	}
	return row.String()
}
