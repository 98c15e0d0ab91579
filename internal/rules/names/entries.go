package names

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

const longestEntry = 200 // bytes

var (
	// listMark is the bullet or the number that an editor puts before an item.
	listMark = regexp.MustCompile(`^(?:[-*+>] |[•◦▪‣·●○■・\x{f0b7}]|\(?\d+[.):] |\(?[a-z][.)] |\d+ - )`)
	// closeNumber is a number with no blank after it, unlike the entry 14.88.
	closeNumber = regexp.MustCompile(`^\d+[.),](\D)`)
	barBetween  = regexp.MustCompile(`\pL\pL ?\| ?\pL\pL`)
)

// ParseBlocklist reads an entry from each line.
func ParseBlocklist(lines []textfile.Line) (Blocklist, error) {
	kinds, next := map[string]entryKinds{}, 1
	for _, line := range lines {
		line.Text = unquoted(withoutComment(line.Text))
		if line.Text == "#NAME?" {
			return Blocklist{},
				line.Errorf("a spreadsheet has taken an entry with = for a formula; type it there with ' in front")
		} else if line.Text == "" || line.Text[0] == '#' {
			continue
		}
		// A bare number is part of the entry, unless it counts the lines from 1.
		if rest, counted := strings.CutPrefix(line.Text, strconv.Itoa(next)+" "); counted {
			line.Text, next = rest, next+1
		}
		word, kind, err := parseEntry(line)
		if err != nil {
			return Blocklist{}, err
		}
		kinds[word] |= kind
	}
	return Blocklist{kinds: kinds, words: slices.Sorted(maps.Keys(kinds))}, nil
}

// parseEntry reads one entry, and refuses an entry that could never match a name.
func parseEntry(line textfile.Line) (word string, kind entryKinds, err error) {
	const tooLong = "this is longer than any name; give each word a line of its own"
	if len(line.Text) > 4*longestEntry {
		return "", 0, line.Errorf(tooLong)
	}
	text, kind := withoutListMark(line.Text), anywhere
	if rest, ok := strings.CutPrefix(text, "="); ok {
		text, kind = rest, wholeWord
	} else if rest, ok := strings.CutPrefix(text, "!"); ok {
		text, kind = rest, exception
	}
	text = unquoted(strings.Trim(unquoted(text), "*"))
	if strings.Contains(text, " ") {
		kind |= severalWords
	}
	switch word, err = spelling(text), line.CheckEncoding(); {
	case err != nil:
	case strings.ContainsAny(text, ",;؛\t") || strings.Contains(text, "|") && barBetween.MatchString(text):
		err = line.Errorf("this is a list; give each word a line of its own")
	case word == "":
		err = line.Errorf("there is no word here; start a comment with #")
	case strings.ContainsAny(text, `=:/\^?()[]{}<>`):
		err = line.Errorf("this is not a plain word; write one word to a line, with no pattern, " +
			"and start a comment with #")
	case len(word) > longestEntry:
		err = line.Errorf(tooLong)
	}
	return word, kind, err
}

// withoutComment also makes blanks and signs plain, as other keyboards have their own.
func withoutComment(text string) string {
	text = typed.FoldSigns(typed.PlainSpaces(textfile.Trim(text)))
	text, _, _ = strings.Cut(text, " #")
	text, _, _ = strings.Cut(text, "\t#")
	return text
}

func withoutListMark(text string) string {
	if mark := listMark.FindString(strings.Replace(text, "\t", " ", 1)); mark != "" {
		text = text[len(mark):]
	} else if at := closeNumber.FindStringSubmatchIndex(text); at != nil {
		text = text[at[2]:]
	}
	return unquoted(text)
}

// unquoted takes off the quotes and the empty cells that a spreadsheet puts around a word.
func unquoted(text string) string {
	return strings.TrimFunc(text, func(c rune) bool {
		return unicode.Is(unicode.Quotation_Mark, c) || typed.IsBlank(c) || strings.ContainsRune("`,;", c)
	})
}
