package tui

import (
	"cmp"
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/columns"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/scroll"
)

// gradebook scrolls down through the pupils, and sideways through the assignments.
type gradebook struct {
	*class
	book   classes.Gradebook
	first  int // the leftmost assignment in view
	scroll scroll.Position
}

func (c *class) openGradebook() (screen, error) {
	book, err := classes.Grades(c.session, c.Code)
	return &gradebook{class: c, book: book}, err
}

func (s *gradebook) Press(key tea.KeyPressMsg) (screen, error) {
	name := keys.Name(key)
	switch by, sideways := keys.Sideways(name); {
	case sideways:
		s.first += by // View keeps it in range
	case name == "f":
		return s.howToSave(), nil
	case !s.scroll.Press(name):
		return s.otherKey(key, s.menu, "The arrows scroll.")
	}
	return s, nil
}

// howToSave gives commands, since a terminal's screen cannot hand over a file.
func (s *gradebook) howToSave() *pager {
	command := func(options, file string) string {
		return s.look.Accent.On(s.session.Invitation("class "+s.Code+" grades "+options).Line(false) + " > " + file)
	}
	return &pager{visit: s.visit, back: s, title: s.title("Gradebook"), text: func(width int) []string {
		return paragraphs(width, "Run one of these in another terminal. For a spreadsheet:",
			command("--csv", "grades.csv"),
			"For Moodle:", command("--for moodle", "moodle.csv"), "For Canvas:", command("--for canvas", "canvas.csv"))
	}}
}

func (s *gradebook) View() []string {
	const column, meanWidth = 10, len("  100.0")
	all, names, label := s.book.Assignments, []string{"Name"}, s.labeller()
	for _, row := range s.book.Rows {
		names = append(names, label(row.Pupil))
	}
	wanted := layout.Widest(names) + len(all)*column + meanWidth
	width := s.innerWidth(wanted)
	nameWidth := min(layout.Widest(names), width/2)
	shown := min(len(all), (width-nameWidth-meanWidth)/column)
	s.first = max(min(s.first, len(all)-shown), 0)
	line := func(name string, cell func(assignment int) string, mean string) string {
		text := layout.Left(layout.ClipName(name, nameWidth), nameWidth)
		for i := s.first; i < s.first+shown; i++ {
			text += layout.Right(cell(i), column)
		}
		return text + layout.Right(phrase.If(len(all) > 0, mean), meanWidth)
	}
	heading := line(names[0], func(i int) string {
		return columns.Isolate(layout.Clip(cmp.Or(all[i].Title, all[i].Room), column-1))
	}, "Mean")
	var rows []string
	for n, row := range s.book.Rows {
		rows = append(rows, line(names[n+1], func(i int) string {
			if g := row.Grades[i]; g.Played > 0 {
				return strconv.Itoa(g.Grade)
			}
			return s.look.Dim.On("-")
		}, fmt.Sprintf("%.1f", row.Mean)))
	}
	status := "Grades run from 0 to 100. A dash is nothing played, and counts as 0."
	if len(all) == 0 {
		status = "The class has no homework yet."
	} else if shown < len(all) {
		status = fmt.Sprintf("Homework %d to %d of %d. A dash counts as 0.", s.first+1, s.first+shown, len(all))
	}
	return s.draw(page{
		titles: []string{s.title("Gradebook"), "Gradebook"}, status: s.dimmed(status),
		body: func(_, height int) []string {
			return append([]string{s.look.Dim.On(heading)}, s.scroll.Window(s.look, rows, height-1)...)
		},
		keys: []keyHint{
			hintIf(!s.look.Browser, "f", "save as a file"), {"↑↓", "scroll"},
			hintIf(shown < len(all), "←→", "other homework"), backHint,
		},
		wantWidth: wanted, wantHeight: len(rows) + 1 + frameHeight,
	})
}
