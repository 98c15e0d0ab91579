package look

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/tools/recent"
)

const fontHeight = 5

// font has shapes for [picture.stamp]. The small letters are those of a command to join.
var font = map[rune]string{
	'0': "### #.# #.# #.# ###", '1': ".#. ##. .#. .#. ###", '2': "### ..# ### #.. ###", '3': "### ..# .## ..# ###",
	'4': "#.# #.# ### ..# ..#", '5': "### #.. ### ..# ###", '6': "### #.. ### #.# ###", '7': "### ..# ..# .#. .#.",
	'8': "### #.# ### #.# ###", '9': "### #.# ### ..# ###",
	'A': ".#. #.# ### #.# #.#", 'B': "##. #.# ##. #.# ##.", 'C': ".## #.. #.. #.. .##", 'D': "##. #.# #.# #.# ##.",
	'E': "### #.. ##. #.. ###", 'F': "### #.. ##. #.. #..", 'G': ".### #... #.## #..# .###", 'H': "#.# #.# ### #.# #.#",
	'I': "### .#. .#. .#. ###", 'J': "..# ..# ..# #.# .#.", 'K': "#..# #.#. ##.. #.#. #..#", 'L': "#.. #.. #.. #.. ###",
	'M': "#...# ##.## #.#.# #...# #...#", 'N': "#..# ##.# #.## #..# #..#",
	'O': ".##. #..# #..# #..# .##.", 'P': "##. #.# ##. #.. #..",
	'Q': ".##. #..# #..# #.#. .#.#", 'R': "##. #.# ##. #.# #.#",
	'S': ".### #... .##. ...# ###.", 'T': "### .#. .#. .#. .#.",
	'U': "#.# #.# #.# #.# ###", 'V': "#.# #.# #.# #.# .#.",
	'W': "#...# #...# #.#.# ##.## #...#", 'X': "#.# #.# .#. #.# #.#",
	'Y': "#.# #.# .#. .#. .#.", 'Z': "### ..# .#. #.. ###",
	'h': "#.. #.. ### #.# #.#", 'i': "# . # # #", 'j': ".# .. .# .# #.",
	'n': "... ... ##. #.# #.#", 'o': "... ... ### #.# ###",
	'p': "... ### #.# ### #..", 's': "... .## ##. ..# ##.", 't': ".#. ### .#. .#. .##",
	' ': ".. .. .. .. ..", ':': ". # . # .", '.': ". . . . #",
	'!': "# # # . #", '\'': "# # . . .", '?': "### ..# .## ... .#.",
	'+': "... .#. ### .#. ...", '-': "... ... ### ... ...", '_': "... ... ... ... ###", '/': "..# ..# .#. #.. #..",
	'#': ".#.#. ##### .#.#. ##### .#.#.", '✓': "....# ...## #.##. ###.. .#...",
}

// segments is the large figures of an ASCII terminal, three cells by three.
var segments = map[rune]string{
	'0': " _ | ||_|", '1': "    |  | ", '2': " _  _||_ ", '3': " _  _| _|", '4': "   |_|  |", '5': " _ |_  _|",
	'6': " _ |_ |_|", '7': " _   |  |", '8': " _ |_||_|", '9': " _ |_| _|", 'A': " _ |_|| |", 'B': "   |_ |_|",
	'C': " _ |  |_ ", 'D': "    _||_|", 'E': " _ |_ |_ ", 'F': " _ |_ |  ", '?': "    ?    ",
	'+': "   _|_ | ", '-': "   ___   ", ' ': "         ",
}

// Lettering is a size of the large letters that are drawn from blocks.
type Lettering int

// The sizes, by the lines that they take.
const (
	Tall Lettering = 3
	Huge Lettering = fontHeight
)

// Letters draws figures and capitals, without their accents, as lines of one width.
// It returns nil if this terminal has no shape for one of them.
func (l *Look) Letters(ink Ink, text string, size Lettering) []string {
	return slices.Clone(lettered.Get(lettersKey{l, ink, text, size},
		func() []string { return l.drawLetters(ink, text, size) }))
}

type lettersKey struct {
	look *Look
	ink  Ink
	text string
	size Lettering
}

var lettered = recent.New[lettersKey, []string](1024)

func (l *Look) drawLetters(ink Ink, text string, size Lettering) []string {
	lines := make([]string, size)
	for _, letter := range norm.NFD.String(text) {
		if unicode.Is(unicode.Mn, letter) {
			continue
		}
		shape := l.letter(letter, size)
		if shape == nil {
			return nil
		}
		for i := range lines {
			if lines[i] != "" {
				lines[i] += "  "[:size/2]
			}
			lines[i] += shape[i]
		}
	}
	for i, line := range lines {
		lines[i] = ink.On(line)
	}
	return lines
}

var hugePixels = strings.NewReplacer("#", "██", ".", "  ", " ", "\n")

func (l *Look) letter(letter rune, size Lettering) []string {
	switch shape, figure := font[letter], segments[letter]; {
	case shape == "":
	case size == Huge:
		return strings.Split(hugePixels.Replace(shape), "\n")
	case !l.ASCII:
		p := newPicture(strings.IndexByte(shape, ' '), int(Tall))
		p.stamp(0, 0, shape, pixel{set: true})
		return p.lines()
	case figure != "":
		return []string{figure[:3], figure[3:6], figure[6:]}
	}
	return nil
}
