package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

var (
	// listMark is the bullet or the number that an editor puts before an item.
	listMark  = regexp.MustCompile(`^(?:[-*•◦▪·]|\d+[.)])\s+`)
	titleWord = regexp.MustCompile(`(?i)\b(names?|class|roster|register|list|period|pupils|students|exported)\b|:`)
	// severalCells leaves out the one comma and blank of "Lovelace, Ada".
	severalCells = regexp.MustCompile(`[\t;|@]|,\S|,.*[,\d]|\d,`)
)

// readList reads a name from each line. headed says that a header came before them.
func readList(lines []textfile.Line, headed bool) (entries []Entry, err error) {
	for _, line := range textfile.Entries(lines) {
		if isEmpty(line.Text) {
			continue
		}
		text := textfile.Trim(strings.Trim(listMark.ReplaceAllString(line.Text, ""), separators)) // empty cells
		cells, _ := newReader(text, ',').Read()
		quoted := len(cells) == 1 && strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`)
		if quoted {
			text = cells[0]
		}
		if f, rank := fieldOf(text); headed && rank >= 0 && f == fullName {
			continue // the header again
		}
		if !quoted && severalCells.MatchString(text) {
			return nil, line.Errorf("%s is more than a name, and no line above names the columns; "+
				"put one first, such as name,id,email or first name,last name", typed.Quote(text))
		}
		e, err := tidy(Entry{Line: line.Number, Name: names.GivenFirst(text)})
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	if !headed && len(entries) > 1 && looksLikeTitle(entries[0], entries[1:]) {
		return nil, entries[0].Errorf("%s may be a title or a pupil; "+
			"put a line with the word name above the first pupil", typed.Quote(entries[0].Name))
	}
	return entries, nil
}

// looksLikeTitle reports whether a list's first line differs from the rest as a title would.
func looksLikeTitle(first Entry, rest []Entry) bool {
	hasDigit := func(e Entry) bool { return strings.ContainsFunc(e.Name, unicode.IsDigit) }
	return titleWord.MatchString(first.Name) || hasDigit(first) && !slices.ContainsFunc(rest, hasDigit)
}
