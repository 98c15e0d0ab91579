// Package scroll shows the part of a text that fits in the window.
package scroll

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// Position is a place in text that may be longer than the window.
type Position struct{ top, shown int }

// Press reports whether the key is one that scrolls.
func (s *Position) Press(key string) bool {
	if key == "space" {
		key = "pgdown"
	}
	by, ok := keys.Step(key, max(s.shown-2, 1))
	s.top = max(s.top+by, 0)
	return ok
}

// Top is the first line in view, or beyond the last after a key that went too far.
func (s *Position) Top() int { return s.top }

// Window returns the lines in view.
func (s *Position) Window(l *look.Look, lines []string, height int) []string {
	return s.Follow(l, lines, -1, height)
}

// Follow returns the lines around one that must be in view.
func (s *Position) Follow(l *look.Look, lines []string, focus, height int) []string {
	return s.Lazy(l, len(lines), focus, height, func(index int) string { return lines[index] })
}

// Lazy is like Follow, but draws only the lines in view. A focus of -1 means that there is none.
func (s *Position) Lazy(l *look.Look, count, focus, height int, draw func(index int) string) []string {
	if focus >= 0 {
		if height > 2 { // keep clear of the lines that mark the cuts
			s.top = layout.Reveal(s.top, focus-1, count, height)
			s.top = layout.Reveal(s.top, focus+1, count, height)
		}
		s.top = layout.Reveal(s.top, focus, count, height)
	}
	s.shown = height
	s.top = max(min(s.top, count-height), 0)
	view := make([]string, max(min(count, height), 0))
	for i := range view {
		view[i] = draw(s.top + i)
	}
	if len(view) > 2 {
		MarkCuts(l, view, s.top, count-s.top-len(view))
	}
	return view
}

// MarkCuts replaces the first and last line with a count of the lines that are out of view.
func MarkCuts(l *look.Look, lines []string, above, below int) {
	mark := func(key rune, arrow string, count int, tip string) string {
		return l.Tappable(key, l.Dim.On(fmt.Sprintf("   %s %d more%s", arrow, count+1, l.KeyTip(tip))))
	}
	if above > 0 {
		lines[0] = mark(tea.KeyPgUp, "↑", above, " (PgUp)")
	}
	if below > 0 {
		lines[len(lines)-1] = mark(tea.KeyPgDown, "↓", below, " (PgDn)")
	}
}
