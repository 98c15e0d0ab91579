package painter

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/tools/columns"
)

// Page is a far end that is no terminal, such as a web page. It decodes its own keys and draws its own cells.
type Page interface {
	// Keys gives the keys in bursts, each of which costs one frame.
	Keys() <-chan []tea.KeyPressMsg
	// Show is called whenever the model may have changed. It can use LinesOf and TextRuns.
	Show(model tea.Model, size Size) error
}

// tapStart begins a sequence that looks like a style to whatever measures or cuts a line.
const tapStart = "\x1b[="

// Tappable marks text on which a tap presses the key with this code. A terminal is never sent the mark.
func Tappable(code rune, text string) string {
	return tapStart + strconv.Itoa(int(code)) + "m" + text + tapStart + "m"
}

// TextRun is a stretch of a line that a Page can draw as one piece.
type TextRun struct {
	Text       string `json:"text"`
	Width      int    `json:"width"`
	Foreground string `json:"fg,omitempty"` // as #rrggbb
	Background string `json:"bg,omitempty"`
	Bold       bool   `json:"bold,omitempty"`
	Reverse    bool   `json:"reverse,omitempty"`
	Tap        rune   `json:"tap,omitempty"` // the code given to Tappable
}

// TextRuns lays a line out, up to width columns. No font is trusted with a width beyond ASCII's: each symbol is a
// run of its own, and so is each stretch of other letters, which must stay together to be shaped and ordered.
func TextRuns(line string, width int) (runs []TextRun) {
	var current, last style
	var tap rune
	for line != "" {
		if after, marked := strings.CutPrefix(line, tapStart); marked {
			digits, rest, _ := strings.Cut(after, "m")
			code, _ := strconv.ParseInt(digits, 10, 32) // the end of the mark has no number
			tap, line = rune(code), rest
			continue
		}
		if line[0] == ansi.ESC {
			line = readSequence(line, &current)
			continue
		}
		c, taken, size := readCharacter(line)
		if line = line[size:]; taken == 0 {
			continue
		}
		if !c.oneColumn {
			taken = columns.Width(c.text)
		}
		if width -= taken; width < 0 {
			break
		}
		if end := len(runs) - 1; end >= 0 && current == last && runs[end].Tap == tap &&
			joins(runs[end].Text, c.text, line) {
			runs[end].Text, runs[end].Width = runs[end].Text+c.text, runs[end].Width+taken
			continue
		}
		const bold, reverse = 1 << 1, 1 << 7
		runs, last = append(runs, TextRun{
			Text: c.text, Width: taken, Foreground: current.foreground.hex(), Background: current.background.hex(),
			Bold: current.attributes&bold != 0, Reverse: current.attributes&reverse != 0, Tap: tap,
		}), current
	}
	return runs
}

// joins reports whether an added character belongs to the run before it. rest is what follows the character.
func joins(run, added, rest string) bool {
	first, _ := utf8.DecodeRuneInString(run)
	next, _ := utf8.DecodeRuneInString(added)
	switch {
	case first < utf8.RuneSelf:
		return next < utf8.RuneSelf
	case !unicode.IsLetter(first):
		return first == next && strings.ContainsRune("─▀▄█", next)
	case next == ' ': // words that run from right to left change places
		next, _ = utf8.DecodeRuneInString(rest)
	}
	return next >= utf8.RuneSelf && unicode.IsLetter(next)
}

func (i color) hex() string {
	if i == 0 {
		return ""
	}
	value := i & colorValue
	if i < rgbColor {
		r, g, b, _ := ansi.IndexedColor(value).RGBA()
		value = color(r>>8<<16 | g>>8<<8 | b>>8)
	}
	return "#" + strconv.FormatUint(uint64(value)|1<<24, 16)[1:]
}
