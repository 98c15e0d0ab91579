package tui

import (
	"cmp"
	"fmt"
	"slices"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/layout"
)

const (
	homeListWidth = 58
	welcomeKey    = "x"
)

func (s *home) View() []string {
	return s.draw(page{
		body:   s.body,
		status: s.list.about(s.visit),
		keys: []keyHint{
			{"↑↓", "choose"}, {"enter", "open"}, helpHint, hintIf(len(s.welcome) > 0, welcomeKey, "welcome"), leaveHint,
		},
		wantHeight: usualHeight + len(s.welcome),
	})
}

// body has the list under its headings if that fits, and else a list that scrolls.
func (s *home) body(width, height int) []string {
	const around = 5 // lines for the smallest logo, the greeting, who is online, and two gaps
	online, inner := layout.Center(width, s.onlineLine(width)), min(width, homeListWidth)
	all := s.list.lines(s.visit, 0, len(s.list.choices), inner)
	sections := slices.Concat([]string{s.heading("Next", inner)}, all[:s.mainAt],
		[]string{"", s.heading("Play", inner)}, all[s.mainAt:])
	if len(sections)+around > height {
		top := slices.Concat(layout.Center(width, s.look.Logo(width, 1)...), s.welcomeLines(width, height/5), online)
		return append(top, layout.Indent((width-inner)/2, s.list.window(s.visit, inner, height-len(top)))...)
	}
	// Spare lines go to the operator's welcome first, and then to a larger logo.
	below := slices.Concat([]string{""}, layout.Center(width, sections...), []string{""}, online)
	greeting := s.welcomeLines(width, height-len(below)-1)
	if len(greeting) == 0 {
		greeting = layout.Center(width, s.look.Dim.On(layout.First(width,
			"Find the hidden code in as few guesses as you can", "Find the hidden code")))
	}
	logo := s.look.Logo(width, height-len(below)-len(greeting))
	lines := slices.Concat(layout.Center(width, logo...), greeting, below)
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
func (s *home) wholeWelcome(back screen) *pager {
	return &pager{visit: s.visit, back: back, title: "Welcome", text: func(width int) (lines []string) {
		for _, line := range s.welcome {
			lines = append(lines, layout.Wrap(cmp.Or(line, " "), width)...)
		}
		return lines
	}}
}

// onlineLine says who the player is and who else is on.
func (s *home) onlineLine(width int) string {
	name := s.session.Identity().Name
	online := s.look.Good.On("•") + s.look.Dim.On(fmt.Sprintf(" %d online", s.crowd.Online))
	you := s.look.Strong.On(phrase.OwnName(s.session))
	line := layout.First(width, "You are "+you+"   "+online, you+"  "+online)
	separator := ": "
	for _, other := range s.crowd.Names {
		if other != name && layout.Width(line)+len(separator+other) <= width {
			line += s.look.Dim.On(separator + other)
			separator = ", "
		}
	}
	return line
}
