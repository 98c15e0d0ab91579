// Package keys says what a key means, the same way on every screen.
package keys

import (
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/typed"
)

// Name names a key whatever the state of Caps Lock or an input method.
func Name(key tea.KeyPressMsg) string {
	if r, ok := Rune(key); ok && r != ' ' {
		return string(Fold(r))
	}
	return key.String()
}

// Rune returns the character that a key types.
func Rune(key tea.KeyPressMsg) (r rune, ok bool) {
	r, size := utf8.DecodeRuneInString(key.Text)
	return r, size > 0
}

// Fold maps capitals, full-width forms and the digits of every script to the
// plain key.
func Fold(r rune) rune { return unicode.ToLower(typed.FoldRune(r)) }

// LayoutHint says why a keyboard may have typed this character in place of a
// letter or a digit. It is "" for one that any layout types on purpose.
func LayoutHint(r rune) string {
	r = Fold(r)
	switch {
	case r <= ' ', r >= '0' && r <= '9', r >= 'a' && r <= 'z':
		return ""
	case unicode.In(r, unicode.Letter, unicode.Mark) && !unicode.Is(unicode.Latin, r):
		return "Switch to a Latin keyboard layout."
	}
	return "Check the keyboard layout: digits may need Shift."
}

// Step reads the keys that move through a list, a page being so many items.
func Step(key string, page int) (by int, ok bool) {
	const allTheWay = 1 << 20
	switch key {
	case "up", "k", "shift+tab":
		return -1, true
	case "down", "j", "tab":
		return 1, true
	case "pgup":
		return -page, true
	case "pgdown":
		return page, true
	case "home":
		return -allTheWay, true
	case "end":
		return allTheWay, true
	}
	return 0, false
}

// Sideways reads the left and right arrows.
func Sideways(key string) (by int, ok bool) {
	switch key {
	case "left":
		return -1, true
	case "right":
		return 1, true
	}
	return 0, false
}

// Cycle steps through n things, going round at the ends.
func Cycle(at, by, n int) int { return ((at+by)%n + n) % n }
