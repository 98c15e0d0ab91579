package tui

import (
	tea "charm.land/bubbletea/v2"

	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/scroll"
)

// pager is a screen that is only read.
type pager struct {
	*visit
	back    screen
	title   string
	text    func(width int) []string
	actions []choice // what else its keys do
	reread  func()   // if set, called when the pager comes into view and at every change
	scroll  scroll.Position
}

// confirm asks before something that cannot be undone. Only y goes ahead.
func confirm(v *visit, back screen, title, question string, yes func() (screen, error)) *pager {
	return &pager{
		visit: v, back: back, title: title,
		text: func(width int) []string { return layout.Wrap(question+v.look.KeyTip(" (y/n)"), width) },
		actions: []choice{
			{key: "y", label: "yes", open: yes},
			{key: "n", label: "no", open: func() (screen, error) { return back, nil }},
		},
	}
}

// confirm asks a question under the menu's title, and comes back to the menu on no.
func (s *menu) confirm(question string, yes func() (screen, error)) *pager {
	return confirm(s.visit, s, s.title, question, yes)
}

// open is for a choice that leads to this pager. It starts at the top each time.
func (s *pager) open() (screen, error) { return new(*s), nil }

func (s *pager) Update(tea.Msg) (screen, error) {
	if s.reread != nil {
		s.reread()
	}
	return s, nil
}

func (s *pager) Press(key tea.KeyPressMsg) (screen, error) {
	name := keys.Name(key)
	switch action, found := withKey(s.actions, name); {
	case found:
		return action.open()
	case name == "enter":
		return s.back, nil
	case s.scroll.Press(name):
		return s, nil
	}
	return s.otherKey(key, s.back, "Esc goes back.")
}

func (s *pager) View() []string {
	text := s.text(s.innerWidth(0))
	return s.draw(page{
		titles:     []string{s.title},
		body:       func(_, height int) []string { return s.scroll.Window(s.look, text, height) },
		keys:       append(hintsFor(s.actions), hintIf(len(text)+frameHeight > s.height, "↑↓", "scroll"), backHint),
		wantHeight: len(text) + frameHeight,
	})
}

// paragraphs wraps texts, with an empty line between them.
func paragraphs(width int, texts ...string) []string {
	var lines []string
	for _, text := range texts {
		if len(lines) > 0 && text != "" {
			lines = append(lines, "")
		}
		lines = append(lines, layout.Wrap(text, width)...)
	}
	return lines
}
