package tui

import (
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/recent"
)

// lastFrame spares a board most of its redraws. A key that only edits the open
// row, or news that only shows beside the board, has just those lines drawn again.
type lastFrame struct {
	lines   []string // nil once anything else may have changed
	around  surroundings
	changed part // set by the screen's Update, for the next drawing
	bodyTop int
	margin  string // left of the page

	frame   frame
	entry   *entry
	rows    []game.Row
	open    []string // nil unless the open row is in view
	openTop int
	side    drawnSide
}

type part int

const (
	anything part = iota
	openRowOnly
	sideOnly
)

// drawnSide is what boardParts.side has drawn, and where in the body.
type drawnSide struct {
	draw               func(width, height int) []string
	top, width, height int
	lines              []string
}

func (s drawnSide) redraw() []string { return clipped(s.draw(s.width, s.height), s.width, s.height) }

// surroundings holds what can change a screen without a message being sent to it.
type surroundings struct {
	width, height           int
	message                 message
	notice, name, guestCode string
}

func (v *visit) surroundings() surroundings {
	return surroundings{v.width, v.height, v.message, v.notice, phrase.OwnName(v.session), v.session.GuestCode()}
}

// update draws the part that has changed, and reports whether that was enough.
func (f *lastFrame) update(now surroundings) bool {
	switch {
	case f.lines == nil || f.around != now:
		return false
	case f.changed == openRowOnly && f.open != nil:
		return f.replace(f.openTop, &f.open, f.frame.openRow(f.entry, f.rows))
	case f.changed == sideOnly && f.side.draw != nil:
		return f.replace(f.side.top, &f.side.lines, f.side.redraw())
	}
	return false
}

// replace swaps the lines in drawn for those in next, starting at line top of the body.
func (f *lastFrame) replace(top int, drawn *[]string, next []string) bool {
	l, lines := f.frame.grid.Look, slices.Clone(f.lines)
	for y := range max(len(*drawn), len(next)) {
		old, now := lineOrBlank(*drawn, y), lineOrBlank(next, y)
		if now == old {
			continue
		}
		line, old := &lines[f.bodyTop+top+y], l.Fit(old)
		at := strings.LastIndex(*line, old)
		if at < 0 {
			return false
		}
		*line = recent.Join((*line)[:at], l.Fit(now), (*line)[at+len(old):])
	}
	f.lines, *drawn = lines, next
	return true
}

func lineOrBlank(lines []string, y int) string {
	if y < len(lines) {
		return lines[y]
	}
	return ""
}
