package tui

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/keyboard"
	"codebreaker/internal/tools/typed"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

// prompt is a screen that asks for a line of text.
type prompt struct {
	*visit
	back      screen
	title     string
	question  string
	about     string
	masked    bool
	anyScript bool // other answers are ASCII, so a refusal may be the keyboard's fault

	// answer returns the screen that the text leads to.
	answer func(text string) (screen, error)

	text    string
	refused bool // typing replaces the text
}

// open is for a choice that leads to this prompt. It starts empty each time.
func (s *prompt) open() (screen, error) { return new(*s), nil }

// longestAnswer is in bytes, and more than any name or code takes.
const longestAnswer = 256

func (s *prompt) Press(key tea.KeyPressMsg) (screen, error) {
	refused := s.refused
	s.refused = false
	switch name := key.String(); {
	case name == "esc":
		return s.back, nil
	case name == "enter":
		return s.submit(), nil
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

// dropPunctuation removes the signs that names, codes and replies may have.
var dropPunctuation = strings.NewReplacer("+", "", "-", "", "_", "", ",", "", "/", "")

func (s *prompt) submit() screen {
	s.refused = true
	next, err := s.answer(strings.TrimSpace(s.text))
	if err == nil {
		return next
	}
	s.showArenaError(err)
	if !s.anyScript && !s.look.Browser { // a page has its own field, and often no keyboard with a Shift
		s.message.text = joinNonEmpty(" ", s.message.text, keys.LayoutHint(dropPunctuation.Replace(typed.Fold(s.text))))
	}
	return s
}

func (s *prompt) View() []string {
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
	s.extras.field = &Field{Label: s.question, Text: phrase.If(!s.masked, s.text), Masked: s.masked}
	edge, rule := s.look.Accent.On("│"), strings.Repeat("─", field+2)
	return append([]string{
		s.look.Strong.On(s.question),
		s.look.Accent.On("╭" + rule + "╮"),
		edge + " " + s.look.Tappable(keyboard.Field, layout.Left(text+s.look.Accent.On("_"), field)) + " " + edge,
		s.look.Accent.On("╰" + rule + "╯"),
	}, s.dimmed(s.about)...)
}
