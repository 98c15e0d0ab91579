package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"codebreaker/tui/internal/layout"
)

const (
	homeLeftWidth, homeRightWidth = 46, 22
	homeGutter                    = "   "
	homeWidth                     = homeLeftWidth + len(homeGutter) + homeRightWidth
)

func (s *home) View() []string {
	return s.draw(page{
		body:       s.body,
		status:     s.list.about(s.visit),
		keys:       []keyHint{{"↑↓", "choose"}, {"enter", "open"}, hintIf(len(s.welcome) > 0, "y", "welcome"), leaveHint},
		wantHeight: usualHeight + 2 + len(s.welcome),
	})
}

// body takes the richest layout that fits: the sections two abreast under their
// headings, the same without headings, or one list that scrolls.
func (s *home) body(width, height int) []string {
	head := func(welcome int, last string) []string {
		return slices.Concat(layout.Center(width, s.look.Logo(width, 1)...),
			s.welcomeLines(width, welcome), layout.Center(width, last))
	}
	if width >= homeWidth {
		const aroundSections = 5 // lines for the smallest logo, the greeting, two gaps and who is online
		const aroundColumns = 3  // lines for the logo, who is online and a gap
		// A column is drawn whole, so that its details line up.
		middle := s.starts[sectionsInColumn]
		all := append(s.list.lines(s.visit, 0, middle, homeLeftWidth),
			s.list.lines(s.visit, middle, len(s.list.choices), homeRightWidth)...)
		if sections := s.sections(all); len(sections)+aroundSections <= height {
			return s.spacious(layout.Center(width, sections...), width, height)
		}
		columns := layout.Center(width, layout.Beside(all[:middle], homeLeftWidth, homeGutter, all[middle:])...)
		if spare := height - len(columns) - aroundColumns; spare >= 0 {
			return slices.Concat(head(spare, s.onlineLine(width)), []string{""}, columns)
		}
	}
	top := head(height/5, cmp.Or(s.waitingLine(width), s.onlineLine(width)))
	return append(top, s.list.window(s.visit, width, height-len(top))...)
}

// waitingLine names who is waiting, for a list in which that choice may be out of view.
func (s *home) waitingLine(width int) string {
	offers := s.session.Waiting()
	if len(offers) == 0 {
		return ""
	}
	name := offers[0].Name
	return s.look.Good.On(layout.First(width, name+" is waiting. Press w to join.", name+" waits: w joins"))
}

// sections puts the lines of all the choices under their headings.
func (s *home) sections(all []string) (lines []string) {
	section := func(i, width int) []string {
		return append([]string{s.heading(homeSections()[i].title, width)}, all[s.starts[i]:s.starts[i+1]]...)
	}
	for i := range sectionsInColumn {
		lines = append(lines,
			layout.Beside(section(i, homeLeftWidth), homeLeftWidth, homeGutter, section(i+sectionsInColumn, homeRightWidth))...)
		lines = append(lines, "")
	}
	return lines[:len(lines)-1]
}

// spacious uses spare lines for the operator's welcome first, and then for a larger logo.
func (s *home) spacious(columns []string, width, height int) []string {
	below := slices.Concat([]string{""}, columns, []string{""}, layout.Center(width, s.onlineLine(width)))
	greeting := s.welcomeLines(width, height-len(below)-1)
	if len(greeting) == 0 {
		greeting = layout.Center(width, s.look.Dim.On("Find the hidden code in as few guesses as you can"))
	}
	lines := slices.Concat(layout.Center(width, s.look.Logo(width, height-len(below)-len(greeting))...), greeting, below)
	return append(make([]string, max(height-len(lines)-1, 0)/2), lines...)
}

// welcomeLines draws the operator's welcome in at most so many lines.
func (s *home) welcomeLines(width, most int) (lines []string) {
	for _, line := range s.welcome {
		lines = append(lines, layout.Wrap(line, width)...)
	}
	if len(lines) > most && most > 0 {
		lines[most-1] = layout.Clip(lines[most-1]+" …", width)
	}
	lines = lines[:min(len(lines), most)]
	for i, line := range lines {
		lines[i] = layout.Center(width, line)[0]
	}
	return lines
}

// wholeWelcome shows what the home screen may have had to cut.
func (s *home) wholeWelcome() *pager {
	return &pager{visit: s.visit, back: s, title: "Welcome", text: func(width int) (lines []string) {
		for _, line := range s.welcome {
			lines = append(lines, layout.Wrap(cmp.Or(line, " "), width)...)
		}
		return lines
	}}
}

// heading is a title with a rule after it.
func (v *visit) heading(title string, width int) string {
	return v.look.Strong.On(title) + " " + v.look.Dim.On(strings.Repeat("─", max(width-layout.Width(title)-1, 0)))
}

// onlineLine says who the player is and who else is on.
func (s *home) onlineLine(width int) string {
	name := s.session.Identity().Name
	online := s.look.Good.On("•") + s.look.Dim.On(fmt.Sprintf(" %d online", s.crowd.Online))
	line := layout.First(width, "You are "+s.look.Strong.On(name)+"   "+online, s.look.Strong.On(name)+"  "+online)
	separator := ": "
	for _, other := range s.crowd.Names {
		if other != name && layout.Width(line)+len(separator+other) <= width {
			line += s.look.Dim.On(separator + other)
			separator = ", "
		}
	}
	return line
}
