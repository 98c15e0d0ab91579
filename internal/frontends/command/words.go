package command

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"codebreaker/internal/tools/typed"
)

// word is a piece of a command line.
type word struct {
	text   string
	quoted bool // it began with a double quote, so it is never an option
}

// split cuts a line at its blanks. Double quotes group words. No other character is special,
// because the user's shell has already read the line.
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

// isSeparator reports whether w is the -- that keeps ssh from reading options.
func (w word) isSeparator() bool { return !w.quoted && w.text == "--" }

// curlyQuotes are what phones and word processors make of ' and ". A shell
// passes them on.
const curlyQuotes = "“”„‘’‚"

// unquote removes curly or single quotes from around a whole value. Single ones arrive from
// the Windows command prompt, and from a command that is in double quotes as a whole.
func unquote(text string) string {
	const quotes = curlyQuotes + "'"
	first, start := utf8.DecodeRuneInString(text)
	last, size := utf8.DecodeLastRuneInString(text[start:])
	inside := text[start : len(text)-size]
	enclosed := strings.ContainsRune(quotes, first) && strings.ContainsRune(quotes, last)
	if enclosed && !strings.ContainsAny(inside, "“”„") {
		return inside
	}
	return text
}

// optionWord is a word that begins with a dash of any kind.
type optionWord struct {
	spelling string // as typed, up to any =
	name     string // folded, without the dashes
	value    string
	hasValue bool
	known    option // zero if no command has it
	mistyped bool   // it has a single hyphen, or a curly quote before its dashes
}

// option takes w apart, if it has the form of an option. Phones turn -- into
// a long dash, so any dash but the hyphen counts as two.
func (w word) option() (o optionWord, ok bool) {
	o.spelling = w.text
	if at := strings.IndexAny(w.text, "=＝"); at >= 0 {
		_, size := utf8.DecodeRuneInString(w.text[at:])
		o.spelling, o.value, o.hasValue = w.text[:at], w.text[at+size:], true
	}
	bare := strings.Trim(o.spelling, curlyQuotes)
	dashed := fold(bare)
	o.name = strings.TrimLeft(dashed, "-")
	o.known, _ = findOption(allOptions, o.name)
	o.mistyped = bare != o.spelling || strings.HasPrefix(bare, "-") && !strings.HasPrefix(dashed, "--")
	return o, !w.quoted && o.name != dashed && fold(w.text) != "-"
}

// endsValue reports whether w is too much like an option to be part of another
// option's value, where it could make a sign-in code public.
func (w word) endsValue() bool {
	o, ok := w.option()
	return ok && (o.known.name != "" || o.isShort() || strings.HasPrefix(w.text, "--") && w.text != "--")
}

// isShort reports whether this is ssh's -t or a call for help.
func (o optionWord) isShort() bool { return slices.Contains([]string{"t", "tt", "h", "?"}, o.name) }

// fold lets a word be typed in either case, and on any keyboard.
func fold(text string) string { return strings.ToLower(typed.Fold(text)) }
