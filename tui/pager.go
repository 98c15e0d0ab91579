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
	back   screen
	title  string
	text   func(width int) []string
	extras []choice // what else its keys do
	reread func()   // if set, called when the pager comes into view and at every change
	scroll scroll.Position
}

func (s *pager) Update(msg tea.Msg) (screen, tea.Cmd) {
	key, ok := msg.(tea.KeyPressMsg)
	if !ok {
		if s.reread != nil {
			s.reread()
		}
		return s, nil
	}
	name := keys.Name(key)
	for _, extra := range s.extras {
		if extra.key == name {
			return s.choose(s, extra.open), nil
		}
	}
	switch {
	case name == "q":
		return s, tea.Quit
	case name == "esc" || name == "enter":
		return s.back, nil
	case !s.scroll.Press(name):
		s.ignore(key, "Esc goes back.")
	}
	return s, nil
}

func (s *pager) View() []string {
	text := s.text(s.innerWidth(0))
	var hints []keyHint
	for _, extra := range s.extras {
		hints = append(hints, keyHint{extra.key, extra.label})
	}
	return s.draw(page{
		titles:     []string{s.title},
		body:       func(_, height int) []string { return s.scroll.Window(s.look, text, height) },
		keys:       append(hints, hintIf(len(text)+frameHeight > s.height, "↑↓", "scroll"), backHint),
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
