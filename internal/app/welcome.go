package app

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

const mostWelcomeLines, longestWelcome = 40, 4000 // characters

// parseWelcome makes plain text of the --motd file. Colors are dropped, so that
// a system's own motd can be used.
func parseWelcome(lines []textfile.Line) (welcome []string, err error) {
	length := 0
	for _, line := range lines {
		if isWelcomeComment(line.Text) {
			continue
		}
		if err := line.CheckEncoding(); err != nil {
			return nil, err
		}
		text := strings.TrimRightFunc(strings.Map(printable, ansi.Strip(line.Text)), unicode.IsSpace)
		if text == "" && (len(welcome) == 0 || welcome[len(welcome)-1] == "") {
			continue
		}
		welcome, length = append(welcome, text), length+utf8.RuneCountInString(text)
		if text != "" && (len(welcome) > mostWelcomeLines || length > longestWelcome) {
			return nil, line.Errorf("the welcome is too long: the limit is %d lines and %d characters",
				mostWelcomeLines, longestWelcome)
		}
	}
	if last := len(welcome) - 1; last >= 0 && welcome[last] == "" {
		welcome = welcome[:last]
	}
	return welcome, nil
}

// isWelcomeComment spares "#1 rule", "#chess", and the sides of a box of #.
func isWelcomeComment(text string) bool {
	return text == "#" || (strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "#\t")) &&
		!strings.HasSuffix(text, " #")
}

func printable(r rune) rune {
	const nonJoiner, joiner = '\u200c', '\u200d' // Persian, Indic scripts and emoji need them
	switch {
	case typed.IsGraphic(r) || r == nonJoiner || r == joiner:
		return r
	case unicode.IsSpace(r):
		return ' '
	}
	return -1
}
