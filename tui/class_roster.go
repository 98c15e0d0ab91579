package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/roster"
	"codebreaker/internal/tools/columns"
	"codebreaker/tui/internal/layout"
)

// The bounds of a pasted roster leave space for empty rows, and for columns that are ignored.
const (
	mostRosterLines   = 2 * roster.MaxPupils
	longestRosterLine = 1000 // bytes
)

// rosterPaste takes a roster as it is pasted or typed. Its lines are numbered, since a refusal names one.
type rosterPaste struct {
	*class
	lines      []string
	cursor     int  // the line at whose end the cursor is
	top        int  // the first line in view
	overflowed bool // some of the text did not fit, so none may be added
}

func (c *class) pasteRoster() *rosterPaste { return &rosterPaste{class: c, lines: []string{""}} }

func (s *rosterPaste) Press(key tea.KeyPressMsg) (screen, error) {
	switch name := key.String(); name {
	case "ctrl+s":
		return s.add()
	case "esc":
		return s.leave(), nil
	case "ctrl+u":
		*s = *s.pasteRoster()
	case "up":
		s.cursor = max(s.cursor-1, 0)
	case "down":
		s.cursor = min(s.cursor+1, len(s.lines)-1)
	case "backspace":
		s.erase()
	case "enter":
		if s.overflowed = s.overflowed || len(s.lines) == mostRosterLines; !s.overflowed {
			s.cursor++
			s.lines = slices.Insert(s.lines, s.cursor, "")
		}
	default:
		if s.overflowed = s.overflowed || len(s.lines[s.cursor]) >= longestRosterLine; !s.overflowed {
			s.lines[s.cursor] += key.Text + phrase.If(name == "tab", "\t")
		}
	}
	return s, nil
}

func (s *rosterPaste) erase() {
	if line := s.lines[s.cursor]; line != "" {
		_, size := utf8.DecodeLastRuneInString(line)
		s.lines[s.cursor] = line[:len(line)-size]
	} else if len(s.lines) > 1 {
		s.lines, s.cursor = slices.Delete(s.lines, s.cursor, s.cursor+1), max(s.cursor-1, 0)
	}
}

func (s *rosterPaste) text() string { return strings.Join(s.lines, "\n") }

// leave asks first, if there is anything to lose.
func (s *rosterPaste) leave() screen {
	if s.overflowed || strings.TrimSpace(s.text()) == "" {
		return s.menu
	}
	question := confirm(s.visit, s, s.title("Add pupils"), "Add these pupils before you go?", func() (screen, error) {
		next, err := s.add()
		s.showArenaError(err) // beside the roster, since it names a line
		return cmp.Or[screen](next, s), nil
	})
	no := &question.actions[1]
	no.open = func() (screen, error) { return s.menu, nil }
	return question
}

func (s *rosterPaste) add() (screen, error) {
	if s.overflowed {
		return nil, nil // the status says why
	}
	added, err := classes.Add(s.session, s.Code, strings.NewReader(s.text()))
	if err != nil {
		return nil, err
	}
	s.say("%s", phrase.PupilsAdded(len(added.Cards), added.Known, added.Completed))
	s.cards = append(s.cards, added.Cards...)
	if len(added.Cards) == 0 {
		return s.menu, nil
	}
	return s.showCards(s.menu, added.Cards), nil
}

func (s *rosterPaste) View() []string {
	status := s.dimmed("Paste from your spreadsheet, with the headings: name, and if you like id and email. " +
		"Or type a name on each line.")
	if s.overflowed {
		status = wrapIn(s.look.Bad, fmt.Sprintf("That is too much: up to %d lines of %d bytes fit here. "+
			"Clear it, and then paste only the name, id and email columns.", mostRosterLines, longestRosterLine),
			s.innerWidth(0))
	}
	return s.draw(page{
		titles: []string{s.title("Add pupils"), "Add pupils"}, body: s.body, status: status,
		keys: []keyHint{{"ctrl+s", "add them"}, {"↑↓", "choose a line"}, {"ctrl+u", "clear"}, backHint},
	})
}

func (s *rosterPaste) body(width, height int) (lines []string) {
	const numberWidth = len("1000 ")
	s.top = layout.Reveal(s.top, s.cursor, len(s.lines), height)
	for i := s.top; i < min(s.top+height, len(s.lines)); i++ {
		text := strings.ReplaceAll(s.lines[i], "\t", " │ ")
		if over := layout.Width(text) + numberWidth + 1 - width; i == s.cursor && over > 0 {
			text = ansi.TruncateLeft(text, over+1, "…")
		}
		lines = append(lines, s.look.Dim.On(fmt.Sprintf("%4d ", i+1))+columns.Isolate(text)+
			phrase.If(i == s.cursor, s.look.Accent.On("_")))
	}
	return lines
}
