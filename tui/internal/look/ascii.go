package look

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/tools/columns"
)

// standIns has an ASCII character for each glyph that the screens use.
var standIns = map[rune]byte{
	'●': 'X', '○': 'o', '·': '.', '•': '*', '▸': '>', '…': '~', '✓': '*',
	'←': '<', '→': '>', '↑': '^', '↓': 'v', '‹': '<', '›': '>',
	'─': '-', '│': '|', '╭': '+', '╮': '+', '╰': '+', '╯': '+',
	'├': '+', '┤': '+', '■': '#', '█': '#', '×': 'x',
}

// Fit returns a drawn screen as this terminal can show it. In ASCII every cell
// stays where it was: a letter loses its accent, and other scripts become
// question marks.
func (l *Look) Fit(screen string) string {
	if !l.ASCII {
		return screen
	}
	var out strings.Builder
	out.Grow(len(screen))
	for screen != "" {
		if screen[0] < utf8.RuneSelf {
			out.WriteByte(screen[0])
			screen = screen[1:]
			continue
		}
		cluster, _ := ansi.FirstGraphemeCluster(screen, ansi.GraphemeWidth)
		screen = screen[len(cluster):]
		first, _ := utf8.DecodeRuneInString(cluster)
		standIn, ok := standIns[first]
		if first == '·' && separates(out.String(), screen) {
			standIn = '-'
		} else if !ok {
			standIn = norm.NFD.String(cluster)[0]
			if standIn >= utf8.RuneSelf {
				standIn = '?'
			}
		}
		for range columns.Width(cluster) {
			out.WriteByte(standIn)
		}
	}
	return out.String()
}

// separates reports whether a dot stands between words, and is not an empty place.
func separates(before, after string) bool {
	inWord := func(b byte) bool { return b >= '0' && b <= '9' || b >= 'A' && b <= 'Z' || b >= 'a' && b <= 'z' }
	return len(before) > 1 && inWord(before[len(before)-2]) && before[len(before)-1] == ' ' &&
		len(after) > 1 && after[0] == ' ' && inWord(after[1])
}
