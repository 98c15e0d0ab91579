// Package scroll shows the part of a text that fits in the window.
package scroll

import (
	"fmt"
	"slices"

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

// Window returns the lines in view.
func (s *Position) Window(l *look.Look, lines []string, height int) []string {
	s.shown = height
	s.top = max(min(s.top, len(lines)-height), 0)
	if len(lines) <= height {
		return lines
	}
	view := slices.Clone(lines[s.top : s.top+height])
	if height > 2 {
		MarkCuts(l, view, s.top, len(lines)-s.top-height)
	}
	return view
}

// Follow returns the lines around one that must be in view.
func (s *Position) Follow(l *look.Look, lines []string, focus, height int) []string {
	if height > 2 { // keep clear of the lines that mark the cuts
		s.top = layout.Reveal(s.top, focus-1, len(lines), height)
		s.top = layout.Reveal(s.top, focus+1, len(lines), height)
	}
	s.top = layout.Reveal(s.top, focus, len(lines), height)
	return s.Window(l, lines, height)
}

// MarkCuts gives up the first and last line to say how many are out of view.
func MarkCuts(l *look.Look, lines []string, above, below int) {
	if above > 0 {
		lines[0] = l.Dim.On(fmt.Sprintf("   ↑ %d more (PgUp)", above+1))
	}
	if below > 0 {
		lines[len(lines)-1] = l.Dim.On(fmt.Sprintf("   ↓ %d more (PgDn)", below+1))
	}
}
