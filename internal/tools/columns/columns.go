// Package columns keeps text in any script within its column on a terminal.
package columns

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/bidi"
)

// Width is the number of cells that a line takes.
func Width(line string) int { return ansi.StringWidth(line) + spill(line) }

// spill is how many more cells a line takes where each letter and spacing mark
// of a syllable gets a cell, as in tmux and xterm. Leaving space for them keeps a
// name in an Indic script from pushing the end of its line off the screen.
func spill(line string) (cells int) {
	for {
		start := strings.IndexFunc(line, joinsInSyllables)
		if start < 0 {
			return cells
		}
		syllable, width := ansi.FirstGraphemeCluster(line[start:], ansi.GraphemeWidth)
		for _, r := range syllable {
			if !unicode.In(r, unicode.Mn, unicode.Cf) {
				width--
			}
		}
		cells, line = cells+max(-width, 0), line[start+len(syllable):]
	}
}

// joinsInSyllables covers the scripts from Devanagari to Myanmar, and Khmer.
func joinsInSyllables(r rune) bool { return r >= 0x900 && r <= 0x109f || r >= 0x1780 && r <= 0x17ff }

// LeftToRightMark has no width, and counts as a Latin letter when a line is put in order.
const LeftToRightMark = "\u200e"

// Isolate keeps Hebrew or Arabic text from drawing the numbers and names beside it
// into its own direction. More terminals know these marks than Unicode's isolates.
func Isolate(text string) string {
	if !strings.ContainsFunc(text, isRightToLeft) {
		return text
	}
	return LeftToRightMark + text + LeftToRightMark
}

func isRightToLeft(r rune) bool {
	// The second range has the lines and blocks that fill a screen.
	const firstHebrew, rightToLeftMark, firstHebrewForm = 0x590, 0x200f, 0xfb1d
	if r < firstHebrew || r > rightToLeftMark && r < firstHebrewForm {
		return false
	}
	properties, _ := bidi.LookupRune(r)
	class := properties.Class()
	return class == bidi.R || class == bidi.AL || class == bidi.AN
}
