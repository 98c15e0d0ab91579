package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// entryKinds is a set, since one word may be listed in several ways.
type entryKinds int

const (
	anywhere     entryKinds = 1 << iota // word
	wholeWord                           // =word
	exception                           // !word
	severalWords                        // one of those, with a blank in it
)

// spelledOut is the number of gaps from which a word counts as spelled out on purpose.
const spelledOut = 3

// Blocklist is the words that no name may hold. The zero value blocks nothing.
type Blocklist struct {
	kinds map[string]entryKinds
	words []string // the keys of kinds, sorted
}

// Len is the number of different entries.
func (b Blocklist) Len() int { return len(b.words) }

// Holds reports whether text has a blocked word that no exception covers.
func (b Blocklist) Holds(text string) bool {
	if len(b.words) == 0 {
		return false
	}
	text, _ = cutGuestPrefix(text) // no guest chose the prefix
	characters := charactersOf(text)
	found, finished := b.find(characters)
	return !finished || slices.ContainsFunc(found, func(m match) bool {
		return b.blocks(m, characters) && !slices.ContainsFunc(found, func(e match) bool {
			return b.kinds[e.read]&exception != 0 && e.start <= m.start && m.end <= e.end
		})
	})
}

// match is an entry, or the beginning of one, that characters[start:end] can be read as.
type match struct {
	start, end int
	read       string
	gaps       int // the runs of separators that were passed over, up to spelledOut
	inGap      bool
}

// find follows all the ways to read the characters at once. It gives up on text
// that begins thousands of entries at one place, as no honest name does.
func (b Blocklist) find(characters []character) (found []match, finished bool) {
	const mostAtOnce = 5000
	reached := make([]map[match]bool, len(characters)+1)
	for i := range reached {
		reached[i] = map[match]bool{{start: i, end: i}: true}
	}
	for i, c := range characters {
		if len(reached[i]) > mostAtOnce {
			return nil, false
		}
		for m := range reached[i] {
			if c.skippable && m.read != "" {
				next := m
				next.end++
				if !m.inGap && !unicode.IsMark(c.char) && !isInvisible(c.char) {
					next.gaps, next.inGap = min(m.gaps+1, spelledOut), true
				}
				reached[next.end][next] = true
			}
			last, _ := utf8.DecodeLastRuneInString(m.read)
			for _, r := range c.readings {
				next := match{start: m.start, end: i + r.length, read: m.read + r.text, gaps: m.gaps}
				if r.text == "" && !unicode.IsLetter(last) || reached[next.end][next] || !b.begins(next.read) {
					continue
				}
				reached[next.end][next] = true
				if b.kinds[next.read] != 0 {
					found = append(found, next)
				}
			}
		}
	}
	return found, true
}

// begins reports whether some entry begins with text.
func (b Blocklist) begins(text string) bool {
	at, _ := slices.BinarySearch(b.words, text)
	return at < len(b.words) && strings.HasPrefix(b.words[at], text)
}

// blocks reports whether a match looks deliberate, and not like part of an ordinary name.
func (b Blocklist) blocks(m match, characters []character) bool {
	kinds, starts, ends := b.kinds[m.read], wordBreak(characters, m.start), wordBreak(characters, m.end)
	span := characters[m.start:m.end]
	switch {
	case kinds&anywhere == 0 && (kinds&wholeWord == 0 || !starts || !ends), isNumber(span, m.read):
		return false
	case m.gaps == 0, m.gaps == spelledOut, kinds&severalWords != 0, hasNoBlanks(span[0].char):
		return true
	}
	// The end of one word and the start of the next, as in Ana Lopez, are no word.
	plural := !ends && unicode.ToLower(characters[m.end].char) == 's' && wordBreak(characters, m.end+1)
	return starts && (ends || plural) && (m.gaps != 1 || !endsInInitial(span))
}

// isNumber reports whether what was read as a word is a number, such as 455 or 45s.
func isNumber(span []character, read string) bool {
	if first, _ := utf8.DecodeRuneInString(read); unicode.IsDigit(first) {
		return false // the entry itself is one
	}
	digits := 0
	for _, c := range span {
		if unicode.IsDigit(c.char) {
			digits++
		} else if !c.skippable || standIns[string(c.char)] != "" {
			break
		}
	}
	return digits > 1
}

// endsInInitial reports whether a name ends in an initial, such as Ana L.
func endsInInitial(span []character) bool {
	return span[len(span)-2].char == ' ' && unicode.IsUpper(span[len(span)-1].char)
}

// hasNoBlanks is true in the scripts that do not show where a word ends.
func hasNoBlanks(c rune) bool {
	return unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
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
	if unicode.IsDigit(before) && unicode.IsDigit(after) {
		return false
	}
	return !unicode.IsLetter(before) || !unicode.IsLetter(after) || unicode.IsLower(before) && unicode.IsUpper(after)
}
