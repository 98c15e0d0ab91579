package names

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/problem"
)

// Same compares names in any script, whatever their case.
func Same(a, b string) bool {
	if IsASCII(a) && IsASCII(b) {
		return strings.EqualFold(a, b)
	}
	return cases.Fold().String(norm.NFKC.String(a)) == cases.Fold().String(norm.NFKC.String(b))
}

// Look is how a name appears, by Unicode's table of confusable characters.
// Case is folded both before and after, since I is like l, and i is not.
type Look struct{ asTyped, lowered string }

// LookOf works a name's look out.
func LookOf(name string) Look {
	visible := strings.Map(func(c rune) rune {
		if isInvisible(c) {
			return -1
		}
		return c
	}, norm.NFKC.String(name))
	skeleton := func(text string) string {
		return confusables.Skeleton(cases.Fold().String(confusables.Skeleton(strings.Join(strings.Fields(text), " "))))
	}
	return Look{skeleton(visible), skeleton(cases.Fold().String(visible))}
}

func isInvisible(c rune) bool {
	return unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Like reports whether one name could pass for the other.
func (l Look) Like(other Look) bool { return l.asTyped == other.asTyped || l.lowered == other.lowered }

// IsASCII means printable ASCII. Other text is no id, code or account name, and
// is kept out of queries because PostgreSQL fails on some of it.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' })
}

// DisplayText tidies text that others will see, and refuses whatever could act
// on their terminals or reorder a line.
func DisplayText(what, text string, longest int) (string, error) {
	const nonJoiner, joiner = '\u200c', '\u200d' // Persian and Indic spelling needs them
	text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	unprintable := func(c rune) bool {
		return c == utf8.RuneError || !unicode.IsGraphic(c) && c != nonJoiner && c != joiner
	}
	visible := func(c rune) bool { return unicode.In(c, unicode.L, unicode.N, unicode.P, unicode.S) }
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
