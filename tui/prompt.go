package tui

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/tui/internal/layout"
)

// prompt is a screen that asks for a line of text.
type prompt struct {
	*visit
	back     tea.Model
	title    string
	question string
	about    string
	masked   bool

	// answer returns the screen that the text leads to.
	answer func(text string) (tea.Model, error)

	text    string
	refused bool // typing replaces the text
}

// longestAnswer is in bytes, and more than any name or code takes.
const longestAnswer = 256

func (s *prompt) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	key, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return s, nil
	}
	refused := s.refused
	s.refused = false
	switch name := key.String(); {
	case name == "esc":
		return s.back, nil
	case name == "enter":
		s.refused = true
		return s.choose(s, choice{open: func() (tea.Model, error) { return s.answer(strings.TrimSpace(s.text)) }}), nil
	case name == "backspace":
		_, size := utf8.DecodeLastRuneInString(s.text)
		s.text = s.text[:len(s.text)-size]
	case name == "ctrl+u":
		s.text = ""
	case key.Text == "":
		s.ignore(key, "Type, then Enter. Backspace erases.")
	case refused:
		s.text = key.Text
	case len(s.text) >= longestAnswer:
		s.warn("That is too long.")
	default:
		s.text += key.Text
	}
	return s, nil
}

func (s *prompt) View() tea.View {
	return s.draw(page{
		titles: []string{s.title},
		body:   s.body,
		keys:   []keyHint{{"enter", "confirm"}, backHint},
	})
}

func (s *prompt) body(width, _ int) []string {
	field := min(width, 48) - len("|  |")
	text := s.text
	if s.masked {
		text = strings.Repeat("*", utf8.RuneCountInString(text))
	}
	if over := layout.Width(text) - (field - 2); over > 0 {
		text = ansi.TruncateLeft(text, over+1, "…")
	}
	edge, rule := s.look.Accent.On("│"), strings.Repeat("─", field+2)
	return append([]string{
		s.look.Strong.On(s.question),
		s.look.Accent.On("╭" + rule + "╮"),
		edge + " " + layout.Left(text+s.look.Accent.On("_"), field) + " " + edge,
		s.look.Accent.On("╰" + rule + "╯"),
	}, s.dimmed(s.about)...)
}
