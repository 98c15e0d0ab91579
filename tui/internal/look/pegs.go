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
	switch s {
	case Wide:
		return 4*pegs - 1
	case Snug:
		return 3 * pegs
	}
	return 2 * pegs
}

// Symbols that are not colors or digits.
const (
	Hole   = 0    // no peg yet
	Masked = '*'  // a peg of a secret that is being typed
	Hidden = 0x7f // a peg of the code to find
)

// face is a peg at each size, without and with the cursor.
type face [Narrow + 1]struct{ plain, selected string }

type tiles struct {
	colors, digits map[byte]*face
}

func (k kind) buildTiles(l *Look) tiles {
	peg := func(s shade, symbol string) *face {
		if l.colored {
			return newFace(k.fill(s), symbol)
		}
		// Without color, an outline keeps a peg apart from the numbers around it.
		f := newFace(l.Strong, symbol)
		f[Wide].plain = l.Strong.On("(" + symbol + ")")
		f[Snug] = f[Wide]
		return f
	}
	hole := newFace(l.Dim, "·")
	for size, cursor := range newFace(l.Accent, "_") {
		hole[size].selected = cursor.selected
	}
	gray := k.theme.colors[game.MaxColors-1]
	build := func(rules game.Rules, shades []shade) map[byte]*face {
		faces := map[byte]*face{Hole: hole, Masked: peg(gray, "*"), Hidden: peg(gray, "?")}
		for i, symbol := range []byte(rules.Alphabet()) {
			faces[symbol] = peg(shades[i], string(symbol))
		}
		return faces
	}
	return tiles{
		colors: build(game.Rules{Variant: game.Mastermind, Symbols: game.MaxColors}, k.theme.colors[:]),
		digits: build(game.Default(game.Mild), k.theme.digits[:]),
	}
}

func newFace(ink Ink, symbol string) *face {
	var f face
	f[Wide].plain, f[Wide].selected = ink.On(" "+symbol+" "), ink.On("["+symbol+"]")
	f[Snug] = f[Wide]
	f[Narrow].plain, f[Narrow].selected = ink.On(" "+symbol), ink.On(">"+symbol)
	return &f
}

// Pegs draws a code.
func (l *Look) Pegs(rules game.Rules, code game.Code, size Size) string {
	return l.Editing(rules, code, -1, size)
}

// Blank draws a whole row of one of Hole and Hidden.
func (l *Look) Blank(rules game.Rules, symbol byte, size Size) string {
	return l.Pegs(rules, Filled(rules, symbol), size)
}

// Filled returns a code with one symbol in every place.
func Filled(rules game.Rules, symbol byte) game.Code {
	return game.Code(strings.Repeat(string(symbol), rules.Length))
}

// Editing draws a code with the cursor on one place. A symbol that the rules
// do not have is marked as a mistake.
func (l *Look) Editing(rules game.Rules, code game.Code, cursor int, size Size) string {
	faces := l.tiles.colors
	if rules.Variant == game.Mild {
		faces = l.tiles.digits
	}
	var row strings.Builder
	row.Grow(40 * len(code))
	for place, symbol := range []byte(code) {
		if place > 0 && size == Wide {
			row.WriteByte(' ')
		}
		f := faces[symbol]
		switch {
		case symbol != Hole && symbol != Masked && symbol != Hidden && strings.IndexByte(rules.Alphabet(), symbol) < 0:
			row.WriteString(l.Bad.On(("!" + string(symbol) + "!")[:size.Width(1)]))
		case place == cursor:
			row.WriteString(f[size].selected)
		default:
			row.WriteString(f[size].plain)
		}
	}
	return row.String()
}
