package tui

import (
	"strings"

	"codebreaker/game"
)

// lastFrame spares most keys a redraw. A key that only edits the open row
// leaves the rest of the screen as it was, so only that row is drawn again.
type lastFrame struct {
	text   string // "" once anything but the open row may have changed
	around surroundings
	edited bool // set by the key that edits the row

	frame frame
	entry *entry // nil unless the text has an open row
	rows  []game.Row
	open  []string
}

// surroundings is what can change a screen without a message to it.
type surroundings struct {
	width, height int
	message       message
	notice        string
}

func (v *visit) surroundings() surroundings {
	return surroundings{v.width, v.height, v.message, v.notice}
}

// update draws the open row into the text, and reports whether that was enough.
func (f *lastFrame) update(now surroundings) bool {
	if f.text == "" || f.entry == nil || !f.edited || f.around != now {
		return false
	}
	l, open, rest := f.frame.grid.Look, f.frame.openRow(f.entry, f.rows), f.text
	pieces := make([]string, 0, 9)
	for y, line := range open {
		before, after, found := strings.Cut(rest, l.Fit(f.open[y]))
		if !found {
			return false
		}
		pieces, rest = append(pieces, before, l.Fit(line)), after
	}
	f.text, f.open = strings.Join(append(pieces, rest), ""), open
	return true
}
