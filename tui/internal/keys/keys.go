// Package keys says what a key means, the same way on every screen.
package keys

import (
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/tools/typed"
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

// LayoutHint says why a keyboard may have typed this text in place of letters
// and digits. It is "" for text that any layout types on purpose.
func LayoutHint(text string) string {
	switch odd := strings.Trim(strings.Map(Fold, text), " 0123456789abcdefghijklmnopqrstuvwxyz"); {
	case odd == "":
		return ""
	case strings.ContainsFunc(odd,
		func(r rune) bool { return unicode.In(r, unicode.L, unicode.M) && !unicode.Is(unicode.Latin, r) }):
		return "Switch to a Latin keyboard layout."
	}
	return "Check the keyboard layout: digits may need Shift."
}

// Step reads the keys that move through a list, a page being so many items.
func Step(key string, page int) (by int, ok bool) {
	const allTheWay = 1 << 20
	by, ok = map[string]int{
		"up": -1, "k": -1, "shift+tab": -1, "pgup": -page, "home": -allTheWay,
		"down": 1, "j": 1, "tab": 1, "pgdown": page, "end": allTheWay,
	}[key]
	return by, ok
}

// Sideways reads the left and right arrows.
func Sideways(key string) (by int, ok bool) {
	by, ok = map[string]int{"left": -1, "right": 1}[key]
	return by, ok
}

// Cycle steps through n things, going round at the ends.
func Cycle(at, by, n int) int { return ((at+by)%n + n) % n }
