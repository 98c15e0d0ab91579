// Package typed reads text as people's keyboards type it, and quotes it back to
// them.
package typed

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Fold applies [FoldRune] to a code, a number or a command word. It is not for
// names or other free text.
func Fold(text string) string { return strings.Map(FoldRune, text) }

// FoldSigns is [Fold] for text whose letters must stay as they are, such as a host's name.
func FoldSigns(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return FoldRune(r)
	}, text)
}

// FoldRune turns the decimal digits of every script, full-width forms, dashes
// and commas into ASCII. It keeps case.
func FoldRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case unicode.IsDigit(r):
		// Unicode encodes digits in runs from 0 to 9, and some runs touch.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	case unicode.Is(unicode.Dash, r) || r == 'ー': // what the minus key types in Japanese
		return '-'
	case r == '、' || r == '،':
		return ','
	}
	return cmp.Or(width.LookupRune(r).Folded(), r)
}

// IsBlank is true for spaces, and for what editors and pasting leave unseen: a stray byte order
// mark, a zero-width space, the direction marks of Arabic and Hebrew text, and the
// end-of-file mark of DOS.
func IsBlank(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\ufeff\u200b\u200e\u200f\u061c\x1a", r)
}

// IsGraphic is [unicode.IsGraphic], and also true in the two planes that are kept
// for CJK characters. People are named with those that are newer than Go's tables.
func IsGraphic(r rune) bool { return unicode.IsGraphic(r) || isIdeograph(r) }

func isIdeograph(r rune) bool {
	return r >= 0x20000 && r <= 0x3ffff && !unicode.Is(unicode.Noncharacter_Code_Point, r)
}

// PlainSpaces is text as it would be typed by someone who reads it: pasting
// brings no-break spaces, and blanks that have no width.
func PlainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Zs, r):
			return ' '
		case IsBlank(r) && !unicode.IsSpace(r):
			return -1
		}
		return r
	}, text)
}

// Loosely drops what people leave out or type otherwise: case, accents and punctuation.
func Loosely(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsMark(c) || unicode.IsPunct(c) || unicode.IsSpace(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, norm.NFKD.String(text))
}

// Quote is [QuoteUpTo] with a limit that any name fits in.
func Quote(text string) string { return QuoteUpTo(text, 40) }

// QuoteUpTo puts a user's text in double quotes for a message, cut to so many
// characters. Printable text stays as typed. Invalid bytes, and characters that
// a terminal would obey or not show, are escaped as in Go.
func QuoteUpTo(text string, longest int) string {
	chars := strings.Split(text, "")
	if len(chars) > longest {
		chars = append(chars[:longest], "...")
	}
	for i, char := range chars {
		// Persian, Indic scripts and emoji are spelled with joiners.
		joins := (char == "\u200c" || char == "\u200d") && i > 0 && chars[i-1][0] >= utf8.RuneSelf
		if !joins && !strings.ContainsFunc(char, isIdeograph) {
			quoted := strconv.Quote(char)
			chars[i] = quoted[1 : len(quoted)-1]
		}
	}
	return `"` + strings.Join(chars, "") + `"`
}

// LayoutAdvice is what to add to the refusal of text that should have been
// digits, if it looks like the work of another keyboard layout, such as the
// &é"' of a French top row. Otherwise it is "".
func LayoutAdvice(text string) string {
	foreign := strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) })
	onlySigns := len(text) > 1 && !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Cc)
	})
	if foreign || onlySigns {
		return " (check Shift and your keyboard layout)"
	}
	return ""
}
