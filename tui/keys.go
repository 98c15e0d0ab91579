package tui

import (
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"codebreaker/tui/internal/editor"
)

// keyName names a key whatever the state of Caps Lock or an input method.
func keyName(key tea.KeyPressMsg) string {
	if r, ok := typed(key); ok && r != ' ' {
		return string(r)
	}
	return key.String()
}

// typed returns the character that a key types, folded.
func typed(key tea.KeyPressMsg) (r rune, ok bool) {
	r, size := utf8.DecodeRuneInString(key.Text)
	return editor.Fold(r), size > 0
}

// step reads the keys that move through a list, a page being so many items.
func step(key string, page int) (by int, ok bool) {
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

// sideways reads the left and right arrows.
func sideways(key string) (by int, ok bool) {
	switch key {
	case "left":
		return -1, true
	case "right":
		return 1, true
	}
	return 0, false
}

// cycle steps through n things, going round at the ends.
func cycle(at, by, n int) int { return ((at+by)%n + n) % n }
