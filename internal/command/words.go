package command

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"codebreaker/internal/problem"
)

// word is a piece of a command line.
type word struct {
	text   string
	quoted bool // it began with a double quote, so it is never an option
}

// split cuts a line at its blanks. Double quotes group and everything else is
// a letter, because the user's shell has already had its turn.
func split(line string) ([]word, error) {
	var (
		words            []word
		text             strings.Builder
		inWord, inQuotes bool
		quoted           bool
	)
	for _, c := range line + " " {
		switch {
		case c == '"':
			quoted = quoted || !inWord
			inWord, inQuotes = true, !inQuotes
		case inQuotes || !unicode.IsSpace(c):
			text.WriteRune(c)
			inWord = true
		case inWord:
			words = append(words, word{text.String(), quoted})
			text.Reset()
			inWord, quoted = false, false
		}
	}
	if inQuotes {
		return nil, usage("a double quote is opened and never closed")
	}
	return words, nil
}

func (w word) is(texts ...string) bool { return !w.quoted && slices.Contains(texts, w.text) }

func (w word) isOption() bool {
	return !w.quoted && len(w.text) > 2 && strings.HasPrefix(w.text, "--")
}

// fold lets a word be typed in either case, and on an East Asian keyboard.
func fold(text string) string { return strings.ToLower(width.Fold.String(text)) }

// mention quotes a word for an error, with a blank before it. Errors reach the
// log, and a word in the wrong place may be a secret or a sign-in code, so
// anything but a short run of letters gives "".
func mention(text string) string {
	const longest = 15 // a sign-in code is longer
	notLetter := func(c rune) bool { return c != '-' && (c > unicode.MaxASCII || !unicode.IsLetter(c)) }
	if len(text) > longest || strings.ContainsFunc(text, notLetter) {
		return ""
	}
	return " " + strconv.Quote(text)
}

// nearest returns the candidate that typed most likely meant, or "".
func nearest(typed string, candidates []string) string {
	best, fewest := "", 2
	if len(typed) > 4 {
		fewest = 3
	}
	for _, candidate := range candidates {
		slips := editDistance(typed, candidate)
		if len(typed) >= 3 && strings.HasPrefix(candidate, typed) {
			slips = 1
		}
		if slips < fewest {
			best, fewest = candidate, slips
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps of
// neighbors that turn a into b.
func editDistance(a, b string) int {
	var before, previous []int
	for i := 0; i <= len(a); i++ {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = previous[j-1]
			default:
				row[j] = 1 + min(previous[j], row[j-1], previous[j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					row[j] = min(row[j], before[j-2]+1)
				}
			}
		}
		before, previous = previous, row
	}
	return previous[len(b)]
}

func usage(format string, args ...any) error { return problem.New(problem.Usage, format, args...) }
