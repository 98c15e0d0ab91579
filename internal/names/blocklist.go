package names

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"codebreaker/internal/textfile"
	"codebreaker/internal/typed"
)

const longestEntry = 200 // bytes

// entryKinds says what the entries that are spelled one way do.
type entryKinds int

const (
	anywhere  entryKinds = 1 << iota // word
	wholeWord                        // =word
	exception                        // !word
)

// Blocklist is the words that no name may hold. The zero value blocks nothing.
type Blocklist struct {
	// prefixes has every beginning of every entry, so that a search takes no
	// longer on a long list.
	prefixes map[string]entryKinds
}

var (
	trailingComment = regexp.MustCompile(`[\s\p{Zs}]#.*`)
	severalWords    = regexp.MustCompile(`[^,;\t ] *[,;\t]+ *[^,;\t ]`)
)

// ParseBlocklist reads an entry from each line.
func ParseBlocklist(lines []textfile.Line) (Blocklist, error) {
	list := Blocklist{prefixes: map[string]entryKinds{}}
	for _, line := range lines {
		line.Text = unquoted(trailingComment.ReplaceAllString(textfile.Trim(line.Text), ""))
		if line.Text == "#NAME?" {
			return list, line.Errorf("a spreadsheet has taken an entry with = for a formula; type it there with ' in front")
		} else if line.Text == "" || line.Text[0] == '#' {
			continue
		}
		text, kind := line.Text, anywhere
		switch text[0] {
		case '=':
			text, kind = text[1:], wholeWord
		case '!':
			text, kind = text[1:], exception
		}
		word := spelling(strings.Trim(text, "*"))
		switch err := line.CheckEncoding(); {
		case err != nil:
			return list, err
		case severalWords.MatchString(text):
			return list, line.Errorf("this is a list; give each word a line of its own")
		case word == "":
			return list, line.Errorf("there is no word here; start a comment with #")
		case len(word) > longestEntry:
			return list, line.Errorf("this is longer than any name; give each word a line of its own")
		}
		for end := range word {
			list.prefixes[word[:end]] |= 0
		}
		list.prefixes[word] |= kind
	}
	return list, nil
}

// unquoted takes off the quotes that a spreadsheet puts before or around a cell.
func unquoted(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return unicode.Is(unicode.Quotation_Mark, r) || typed.IsBlank(r) })
}

// Holds reports whether text has a blocked word that no exception covers.
func (b Blocklist) Holds(text string) bool {
	if len(b.prefixes) == 0 {
		return false
	}
	text, _ = unmarked(text) // no guest chose the mark
	characters := charactersOf(text)
	found := b.find(characters)
	return slices.ContainsFunc(found, func(m match) bool {
		blocks := m.kinds&anywhere != 0 || m.kinds&wholeWord != 0 && wordBreak(characters, m.start) && wordBreak(characters, m.end)
		return blocks && !slices.ContainsFunc(found, func(e match) bool { return e.kinds&exception != 0 && e.start <= m.start && m.end <= e.end })
	})
}

// match is an entry that characters[start:end] can be read as.
type match struct {
	start, end int
	kinds      entryKinds
}

// find follows all the ways to read the characters at once.
func (b Blocklist) find(characters []character) (found []match) {
	type progress struct {
		start  int
		read   string
		number bool // only digits so far
	}
	reached := make([]map[progress]bool, len(characters)+1)
	for i := range reached {
		reached[i] = map[progress]bool{{start: i, number: true}: true}
	}
	for i, c := range characters {
		for p := range reached[i] {
			if c.skippable && p.read != "" {
				reached[i+1][p] = true
			}
			for _, r := range c.readings {
				next := progress{p.start, p.read + r.text, p.number && unicode.IsDigit(c.char)}
				kinds, isPrefix := b.prefixes[next.read]
				if isPrefix {
					reached[i+r.length][next] = true
				}
				// A number alone is a number: room 455 offends nobody.
				if kinds != 0 && (!next.number || !strings.ContainsFunc(next.read, unicode.IsLetter)) {
					found = append(found, match{p.start, i + r.length, kinds})
				}
			}
		}
	}
	return found
}

// wordBreak reports whether a word may begin or end before characters[i].
func wordBreak(characters []character, i int) bool {
	for i < len(characters) && unicode.IsMark(characters[i].char) {
		i++
	}
	last := i - 1
	for last >= 0 && unicode.IsMark(characters[last].char) {
		last--
	}
	if last < 0 || i == len(characters) {
		return true
	}
	before, after := characters[last].char, characters[i].char
	return !unicode.IsLetter(before) || !unicode.IsLetter(after) || unicode.IsLower(before) && unicode.IsUpper(after)
}
