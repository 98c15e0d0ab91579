package painter

import (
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

// cell is one character as people see it.
type cell struct {
	text  string
	style style
	// oneColumn is false where terminals disagree about the width, as for emoji,
	// wide letters and combining marks. No column right of such a cell is certain.
	oneColumn bool
}

var blank = cell{text: " ", oneColumn: true}

// appendCells lays the line out, up to width columns and without the blanks at
// its end, and returns the style that it ends in.
func (l line) appendCells(cells []cell, width int) ([]cell, style) {
	current := l.start
	for rest := l.text; rest != ""; {
		if rest[0] == ansi.ESC {
			rest = readSequence(rest, &current)
			continue
		}
		if after, marked := strings.CutPrefix(rest, columns.LeftToRightMark); marked {
			// A terminal keeps the mark with the character before it.
			if last := len(cells) - 1; last >= 0 && width >= 0 {
				cells[last].text, cells[last].oneColumn = cells[last].text+columns.LeftToRightMark, false
			}
			rest = after
			continue
		}
		next, taken, size := readCharacter(rest)
		rest = rest[size:]
		width -= taken
		if taken > 0 && width >= 0 {
			next.style = current
			cells = append(cells, next)
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == blank {
		cells = cells[:len(cells)-1]
	}
	return cells, current
}

// readSequence skips an escape sequence, and applies it if it sets a style.
func readSequence(text string, current *style) (rest string) {
	if strings.HasPrefix(text, "\x1b[") {
		end := 2
		for end < len(text) && text[end] >= '0' && text[end] <= ';' {
			end++
		}
		if end < len(text) && text[end] == 'm' {
			current.apply(text[2:end])
			return text[end+1:]
		}
	}
	_, _, size, _ := ansi.DecodeSequence(text, ansi.NormalState, nil)
	return text[max(size, 1):]
}

// readCharacter reads the first character of text. One that must not be sent
// takes no columns.
func readCharacter(text string) (c cell, width, size int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first == '\t':
		return blank, 1, size
	case unicode.IsControl(first):
		return cell{}, 0, size
	case isPlain(first):
		// Most of a frame takes this way round the search for a cluster's end.
		if second, _ := utf8.DecodeRuneInString(text[size:]); size == len(text) || second < utf8.RuneSelf ||
			isPlain(second) {
			return cell{text: text[:size], oneColumn: true}, 1, size
		}
	}
	cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	if !utf8.ValidString(cluster) {
		return cell{text: "?", oneColumn: true}, 1, len(cluster)
	}
	return cell{text: cluster, oneColumn: width == 1 && len(cluster) == size && first <= 0xffff}, width, len(cluster)
}

// isPlain reports whether r is known to take one column and not to join the
// character before it: ASCII, Latin-1, arrows, lines, blocks and shapes.
func isPlain(r rune) bool {
	return r >= ' ' && r <= '~' || r >= '°' && r <= 'ÿ' || r >= '←' && r <= '⇿' || r >= '─' && r <= '◼'
}
