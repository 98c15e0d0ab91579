// Package layout measures and arranges styled lines of text. It does less than
// Lip Gloss so that a whole screen can be put together for every key.
package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/tools/columns"
)

// Width is the number of cells that a line takes. Its only escape sequences
// must be styles.
func Width(line string) int {
	width := 0
	for i := 0; i < len(line); {
		switch {
		case line[i] == ansi.ESC:
			i += max(strings.IndexByte(line[i:], 'm'), 0) + 1
			continue
		case line[i] < utf8.RuneSelf:
			i++
		default:
			r, size := utf8.DecodeRuneInString(line[i:])
			if !alwaysOneCell(r) {
				return columns.Width(line)
			}
			i += size
		}
		width++
	}
	return width
}

// alwaysOneCell knows the screens' own glyphs, sparing them Unicode's tables.
func alwaysOneCell(r rune) bool {
	return r == '·' || r == '•' || r == '×' || r == '✓' || r >= '←' && r <= '↓' || r >= '─' && r <= '●'
}

// Spaces returns n blanks, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Join puts blocks side by side. The first sets the height, and all but the
// last need lines of one width.
func Join(gap string, blocks ...[]string) []string {
	lines := slices.Clone(blocks[0])
	for _, block := range blocks[1:] {
		for y := range min(len(lines), len(block)) {
			lines[y] += gap + block[y]
		}
	}
	return lines
}

// Clip keeps a line within its place: it cuts one that is too wide and marks the
// cut, and keeps right-to-left text from moving what is beside it.
func Clip(line string, width int) string {
	if len(line) <= width || Width(line) <= width {
		return columns.Isolate(line)
	}
	for keep := width; ; keep-- { // Truncate counts fewer cells for some syllables
		line = ansi.Truncate(line, max(keep, 0), "…")
		if keep <= 0 || Width(line) <= width {
			return columns.Isolate(line)
		}
	}
}

// ClipName is Clip, but keeps what is in brackets at the end, such as the id that tells two pupils apart.
func ClipName(name string, width int) string {
	at := strings.LastIndex(name, " (")
	if at < 0 || !strings.HasSuffix(name, ")") || Width(name[at:]) >= width {
		return Clip(name, width)
	}
	return Clip(name[:at], width-Width(name[at:])) + columns.Isolate(name[at:])
}

// Left makes a line exactly so wide, with its text on the left.
func Left(line string, width int) string {
	spare := width - Width(line)
	if spare < 0 {
		line = Clip(line, width)
		spare = width - Width(line)
	}
	return line + Spaces(spare)
}

// Right pads a line on the left.
func Right(line string, width int) string { return Spaces(width-Width(line)) + line }

// Center indents a block so that its widest line is in the middle.
func Center(width int, lines ...string) []string {
	return Indent((width-Widest(lines))/2, lines)
}

// Indent returns the lines moved to the right.
func Indent(by int, lines []string) []string {
	moved := make([]string, len(lines))
	for i, line := range lines {
		moved[i] = Spaces(by) + line
	}
	return moved
}

// Widest is the width of the widest line.
func Widest(lines []string) (widest int) {
	for _, line := range lines {
		widest = max(widest, Width(line))
	}
	return widest
}

// Spread puts one text at each end of a line. The right one is dropped if both do not fit.
func Spread(left, right string, width int) string {
	spare := width - Width(left) - Width(right)
	if spare < 1 {
		return Clip(left, width)
	}
	return left + Spaces(spare) + right
}

// First returns the first wording that fits, or else the last.
func First(width int, wordings ...string) string {
	for _, wording := range wordings {
		if Width(wording) <= width {
			return wording
		}
	}
	return wordings[len(wordings)-1]
}

// Wrap breaks text into lines at blanks, so that options and codes stay whole
// where they can. A style must not span a blank.
func Wrap(text string, width int) []string {
	if text == "" {
		return nil
	}
	if Width(text) <= width {
		return []string{text}
	}
	var words []string
	for word := range strings.FieldsSeq(text) {
		words = append(words, strings.Split(ansi.Hardwrap(word, width, true), "\n")...)
	}
	return Pack(words, " ", width)
}

// Pack puts as many texts on each line as fit.
func Pack(texts []string, gap string, width int) (lines []string) {
	first, used := 0, -len(gap)
	for i, text := range texts {
		used += len(gap) + Width(text)
		if used > width && i > first {
			lines, first, used = append(lines, strings.Join(texts[first:i], gap)), i, Width(text)
		}
	}
	return append(lines, strings.Join(texts[first:], gap))
}

// Beside joins two blocks. The left one is made exactly so wide.
func Beside(left []string, width int, gutter string, right []string) []string {
	lines := Fill(right, max(len(left), len(right)))
	for i, line := range Fill(left, len(lines)) {
		lines[i] = Left(line, width) + gutter + lines[i]
	}
	return lines
}

// Fill cuts or pads a block to exactly so many lines.
func Fill(lines []string, height int) []string {
	filled := make([]string, max(height, 0))
	copy(filled, lines)
	return filled
}

// Reveal returns where a list must start for one item to be in view, moving as little as it can from top.
func Reveal(top, item, items, shown int) int {
	top = max(min(top, item), item-shown+1)
	return max(min(top, items-shown), 0)
}

// Blocks draws blocks two abreast if there is space, else one under the other.
func Blocks(width int, blocks ...func(width int) []string) (lines []string) {
	const gap, narrowest = "    ", 35
	half := (width - len(gap)) / 2
	for len(blocks) > 0 {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		if half >= narrowest && len(blocks) > 1 {
			lines, blocks = append(lines, Beside(blocks[0](half), half, gap, blocks[1](half))...), blocks[2:]
		} else {
			lines, blocks = append(lines, blocks[0](width)...), blocks[1:]
		}
	}
	return lines
}
