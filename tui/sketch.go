package tui

import (
	"strings"

	"codebreaker/tui/internal/look"
)

// sketch is a board's last frame. Most keys change only the open row, and then
// the next frame is this one with that row replaced.
type sketch struct {
	frame   string // "" once anything but the row may have changed
	around  surroundings
	grid    grid
	openRow string
}

// surroundings is what else a key on the open row, or the root, can change.
type surroundings struct {
	width, height int
	look          *look.Look
	message       message
	notice        string
	top, extra    int
	scrolled      bool
}

func (s *board) surroundings() surroundings {
	e := &s.entry
	return surroundings{s.width, s.height, s.look, s.message, s.notice, e.top, e.row.Extra(), e.scrolled}
}

func (s *board) openRow() string {
	return s.look.Fit(s.sketch.grid.open(len(s.game.Rows), s.entry.row))
}

// retouch brings the sketch up to date, if the open row is all that differs.
func (s *board) retouch() bool {
	if s.sketch.frame == "" || s.sketch.around != s.surroundings() {
		return false
	}
	row := s.openRow()
	s.sketch.frame, s.sketch.openRow = strings.Replace(s.sketch.frame, s.sketch.openRow, row, 1), row
	return true
}
