package names

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.mau.fi/util/confusable"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold gives all the ways to write a name in capitals or small letters one
// form, whatever the language. Turkish pairs İ with i and I with ı, German
// writes ß as SS, and Greek capitals go without their accent.
func Fold(name string) string {
	if IsASCII(name) {
		return strings.ToLower(name)
	}
	const dotAbove, acute = '\u0307', '\u0301'
	var base rune
	return norm.NFC.String(strings.Map(func(c rune) rune {
		switch {
		case isInvisible(c), c == dotAbove && base == 'i', c == acute && unicode.Is(unicode.Greek, base):
			return -1
		case c == 'ı':
			c = 'i'
		}
		if !unicode.IsMark(c) {
			base = c
		}
		return c
	}, norm.NFKD.String(cases.Fold().String(norm.NFKD.String(name)))))
}

// Same compares names in any script, whatever their case.
func Same(a, b string) bool { return Fold(a) == Fold(b) }

func isInvisible(c rune) bool {
	return c >= utf8.RuneSelf &&
		unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// skeleton is text with Unicode's one stand-in for each set of confusable characters.
// confusable.Skeleton would drop the characters that are newer than Go's tables.
func skeleton(text string) string {
	var out strings.Builder
	for _, c := range norm.NFD.String(text) {
		out.WriteString(cmp.Or(confusable.GetReplacement(c), string(c)))
	}
	return norm.NFD.String(out.String())
}

// Look is how a name appears. Case is folded both after and before look-alikes
// are replaced, since I is like l, and i is not.
type Look struct{ asTyped, folded shape }

// shape is a skeleton that remembers which of its parts were plain ASCII.
type shape struct {
	skeleton string
	plain    string // for each byte of skeleton, the ASCII that was written there, or 0
}

// LookOf works a name's look out.
func LookOf(name string) Look {
	name = strings.Join(strings.Fields(strings.Map(func(c rune) rune {
		if isInvisible(c) {
			return -1
		}
		return c
	}, norm.NFKC.String(name))), " ")
	return Look{shapeOf(name), shapeOf(Fold(name))}
}

func shapeOf(name string) shape {
	var whole, plain strings.Builder
	chars := []rune(norm.NFD.String(name))
	for i, c := range chars {
		part, written := skeleton(Fold(skeleton(string(c)))), rune(0)
		// A digit beside a letter may pass for one, as in Pau1.
		beside := string(chars[max(i-1, 0):min(i+2, len(chars))])
		if isLetter(c) || c >= '0' && c <= '9' && !strings.ContainsFunc(beside, unicode.IsLetter) {
			written = unicode.ToLower(c)
		}
		whole.WriteString(part)
		plain.WriteString(strings.Repeat(string(written), len(part)))
	}
	return shape{whole.String(), plain.String()}
}

// Like reports whether one name could pass for the other. One ASCII letter never
// passes for another, or Marnie would shut Mamie out.
func (l Look) Like(other Look) bool {
	return l.asTyped.like(other.asTyped) || l.folded.like(other.folded)
}

func (s shape) like(other shape) bool {
	if s.skeleton != other.skeleton {
		return false
	}
	for i := range len(s.plain) {
		if a, b := s.plain[i], other.plain[i]; a != 0 && b != 0 && a != b {
			return false
		}
	}
	return true
}
