package names

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/tools/columns"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// IsASCII means printable ASCII. Other text is no id, code or account name, and
// is kept out of queries because PostgreSQL fails on some of it.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' })
}

// DisplayText tidies text that others will see, and refuses whatever could act
// on their terminals or reorder a line.
func DisplayText(what, text string, longest int) (string, error) {
	// Text that is copied from a table brings direction marks along.
	text = norm.NFC.String(strings.Join(strings.Fields(strings.ReplaceAll(text, columns.LeftToRightMark, "")), " "))
	unprintable := func(c rune) bool {
		// Persian and Indic spelling needs the joiners.
		return c == utf8.RuneError || !typed.IsGraphic(c) && !unicode.Is(unicode.Join_Control, c)
	}
	visible := func(c rune) bool { return typed.IsGraphic(c) && !unicode.In(c, unicode.M, unicode.Zs) }
	switch {
	case strings.ContainsFunc(text, unprintable):
		return "", problem.New(problem.Usage, "%s must be UTF-8 text without control characters", what)
	case !strings.ContainsFunc(text, visible) || utf8.RuneCountInString(text) > longest:
		return "", problem.New(problem.Usage, "%s must have 1 to %d characters", what, longest)
	}
	return text, nil
}

// InRoom tidies a name for a room, which may be in any script. "" stays "".
func InRoom(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	name, err := DisplayText("a name in a room", name, longestInRoom)
	if err == nil && LikeComputer(name, false) {
		return "", ErrComputer
	}
	return name, err
}

// Numbered adds a number to a name in a room, cutting the name if it must.
func Numbered(name string, n int) string {
	suffix, runes := " "+strconv.Itoa(n), []rune(name)
	return strings.TrimSpace(string(runes[:min(len(runes), longestInRoom-len(suffix))])) + suffix
}

// Title tidies a room's title as InRoom does a name.
func Title(title string) (string, error) {
	const longest = 60
	if title == "" {
		return "", nil
	}
	return DisplayText("a title", title, longest)
}
