package painter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/tools/columns"
)

// line is a row of a frame as the model wrote it. A style may run on from the
// row above.
type line struct {
	text  string
	start style
}

// character is one as people see it.
type character struct {
	text string
	// oneColumn is false where terminals disagree about the width, as for emoji,
	// wide letters and combining marks. No column right of such a character is certain.
	oneColumn bool
}

// cell is a character in a style. It has no pointer, so that rows are quick to fill and to compare.
type cell struct {
	style style
	code  rune // the character if it is plain, and otherwise ^n, where n is its index in characters
}

var blank = cell{code: ' '}

// characters lists those of a row that are not plain. The old row and the new share one list, so their cells compare.
type characters []character

func (all *characters) codeOf(c character) rune {
	if first, size := utf8.DecodeRuneInString(c.text); size == len(c.text) && isPlain(first) {
		return first
	}
	index := slices.Index(*all, c)
	if index < 0 {
		index, *all = len(*all), append(*all, c)
	}
	return ^rune(index)
}

func (all characters) appendText(out []byte, code rune) []byte {
	if code < 0 {
		return append(out, all[^code].text...)
	}
	return utf8.AppendRune(out, code)
}

// appendCells lays a line out, up to width columns and without the blanks at
// its end, and returns the style that it ends in.
func (all *characters) appendCells(cells []cell, l line, width int) ([]cell, style) {
	current := l.start
	for rest := l.text; rest != ""; {
		next, taken, size := cell{current, rune(rest[0])}, 1, 1
		switch {
		case next.code == ansi.ESC:
			rest = readSequence(rest, &current)
			continue
		case ' ' <= next.code && next.code <= '~' && (len(rest) == 1 || rest[1] < utf8.RuneSelf):
		case strings.HasPrefix(rest, columns.LeftToRightMark):
			// A terminal keeps the mark with the character before it.
			if last := len(cells) - 1; last >= 0 && width >= 0 {
				marked := string(all.appendText(nil, cells[last].code)) + columns.LeftToRightMark
				cells[last].code = all.codeOf(character{text: marked})
			}
			taken, size = 0, len(columns.LeftToRightMark)
		default:
			var c character
			c, taken, size = readCharacter(rest)
			next.code = all.codeOf(c)
		}
		rest = rest[size:]
		if width -= taken; taken > 0 && width >= 0 {
			cells = append(cells, next)
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == blank {
		cells = cells[:len(cells)-1]
	}
	return cells, current
}

// skipShared cuts off a start that two lines share, and returns its width. Most changes are near
// a line's end. It cuts only before a blank without a style, where what follows reads the same alone.
func skipShared(a, b *line) (width int) {
	if a.start != (style{}) || b.start != (style{}) {
		return 0
	}
	shared := 0
	for shared < min(len(a.text), len(b.text)) && a.text[shared] == b.text[shared] {
		shared++
	}
	cut, column, styled := 0, 0, false
	for rest := a.text[:shared]; rest != ""; {
		if size := styleSize(rest); size > 0 {
			styled, rest = rest[:size] != ansi.ResetStyle, rest[size:]
			continue
		}
		char, size := utf8.DecodeRuneInString(rest)
		if !isPlain(char) {
			break
		}
		if char == ' ' && !styled {
			cut, width = shared-len(rest), column
		}
		column, rest = column+1, rest[size:]
	}
	a.text, b.text = a.text[cut:], b.text[cut:]
	return width
}

// styleSize is the length of the SGR sequence that text starts with, or 0.
func styleSize(text string) int {
	if !strings.HasPrefix(text, "\x1b[") {
		return 0
	}
	end := 2
	for end < len(text) && text[end] >= '0' && text[end] <= ';' {
		end++
	}
	if end < len(text) && text[end] == 'm' {
		return end + 1
	}
	return 0
}

// readSequence skips an escape sequence, and applies it if it sets a style.
func readSequence(text string, current *style) (rest string) {
	if size := styleSize(text); size > 0 {
		current.apply(text[2 : size-1])
		return text[size:]
	}
	_, _, size, _ := ansi.DecodeSequence(text, ansi.NormalState, nil)
	return text[max(size, 1):]
}

// readCharacter reads the first character of text. One that must not be sent
// takes no columns.
func readCharacter(text string) (c character, width, size int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first == '\t':
		return character{" ", true}, 1, size
	case unicode.IsControl(first):
		return character{}, 0, size
	case isPlain(first):
		// Most of a frame takes this way round the search for a cluster's end.
		if second, _ := utf8.DecodeRuneInString(text[size:]); size == len(text) || second < utf8.RuneSelf ||
			isPlain(second) {
			return character{text: text[:size], oneColumn: true}, 1, size
		}
	}
	cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	if !utf8.ValidString(cluster) {
		return character{text: "?", oneColumn: true}, 1, len(cluster)
	}
	oneColumn := width == 1 && len(cluster) == size && first <= 0xffff
	return character{cluster, oneColumn}, width, len(cluster)
}

// isPlain reports whether r is known to take one column and not to join the
// character before it: ASCII, Latin-1, arrows, lines, blocks and shapes.
func isPlain(r rune) bool {
	return r >= ' ' && r <= '~' || r >= '°' && r <= 'ÿ' || r >= '←' && r <= '⇿' || r >= '─' && r <= '◼'
}
