package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/scroll"
)

// choice is something to pick from a list.
type choice struct {
	key    string // the key that picks it; " " only indents it like the choices that have one
	label  string
	detail string // beside the label, where there is space
	about  string // under the list while it is selected

	// open returns the screen that it leads to, or nil to stay.
	open func() (screen, error)
}

// withKey finds the choice that a key picks.
func withKey(choices []choice, key string) (c choice, found bool) {
	for _, c := range choices {
		if c.key == key {
			return c, true
		}
	}
	return choice{}, false
}

// hintsFor offers the choices as keys.
func hintsFor(choices []choice) (hints []keyHint) {
	for _, c := range choices {
		hints = append(hints, keyHint{c.key, c.label})
	}
	return hints
}

// leadsTo makes a choice's open function, for a screen that cannot fail to appear.
func leadsTo[S screen](next func() S) func() (screen, error) {
	return func() (screen, error) { return next(), nil }
}

// mostTiles is how many choices a browser shows at once. With more, each would be too low for a finger.
const mostTiles = 19

// list is a set of choices, one of them selected.
type list struct {
	choices  []choice
	selected int
	scroll   scroll.Position
}

// replace keeps the selection on the same choice if that is still there.
func (l *list) replace(choices []choice) {
	label := l.current().label
	l.choices = choices
	if l.selected < len(choices) && choices[l.selected].label == label {
		return // labels can repeat
	}
	if at := slices.IndexFunc(choices, func(c choice) bool { return c.label == label }); at >= 0 {
		l.selected = at
	}
	l.selected = max(min(l.selected, len(choices)-1), 0)
}

func (l *list) current() choice {
	if len(l.choices) == 0 {
		return choice{}
	}
	return l.choices[l.selected]
}

// press returns the screen that a key leads to, or nil to stay.
func (l *list) press(v *visit, from screen, key tea.KeyPressMsg) (screen, error) {
	name, page := keys.Name(key), 5
	if v.look.Browser { // a swipe must move the list, and not just the selection
		page = min(v.height-frameHeight, mostTiles)
	}
	by, moves := keys.Step(name, page)
	switch picked := l.pickedBy(key); {
	case len(l.choices) == 0:
		v.ignore(key, "Esc goes back.")
	case by == 1 || by == -1:
		l.selected = keys.Cycle(l.selected, by, len(l.choices))
	case moves:
		l.selected = max(min(l.selected+by, len(l.choices)-1), 0)
	case picked >= 0:
		l.selected = picked
		return v.pick(from, l.current())
	case name == "enter":
		return v.pick(from, l.current())
	default:
		v.ignore(key, "Choose with the arrows, then Enter.")
	}
	return nil, nil
}

// pickedBy returns the index of the choice that a key names or taps, or -1.
func (l *list) pickedBy(key tea.KeyPressMsg) int {
	for index, c := range l.choices {
		if c.key == keys.Name(key) || key.Code == tapCode(index, c.label) {
			return index
		}
	}
	return -1
}

// lines draws the choices from first up to end.
func (l *list) lines(v *visit, first, end, width int) []string {
	var labelWidth, detailWidth int
	for _, c := range l.choices[first:end] {
		if c.detail != "" {
			labelWidth, detailWidth = max(labelWidth, layout.Width(c.label)), max(detailWidth, layout.Width(c.detail))
		}
	}
	aligned := len("> k  ")+labelWidth+2+detailWidth <= width
	lines := make([]string, 0, end-first)
	for index := first; index < end; index++ {
		c := l.choices[index]
		marker, label := "  ", " "+c.label+" "
		if index == l.selected {
			marker, label = v.look.Accent.On("▸ "), v.look.Badge.On(label)
		}
		if c.key != "" {
			marker += v.look.KeyTip(v.look.Dim.On(c.key) + " ")
		}
		line := marker + label
		switch {
		case c.detail == "":
		case aligned:
			line = marker + layout.Left(label, labelWidth+2) + " " + v.look.Dim.On(c.detail)
		default:
			line = layout.Spread(line, v.look.Dim.On(leadingParts(c.detail, width-layout.Width(line)-1)), width)
		}
		if v.look.Browser {
			line = v.look.Tappable(tapCode(index, c.label), layout.Left(line, width))
		}
		lines = append(lines, line)
	}
	return lines
}

// window draws the choices around the selected one.
func (l *list) window(v *visit, width, height int) []string {
	if v.look.Browser {
		height = min(height, mostTiles)
	}
	return l.scroll.Follow(v.look, l.lines(v, 0, len(l.choices), width), l.selected, height)
}

// leadingParts drops the last parts of a dotted text until it fits or one is left.
func leadingParts(text string, width int) string {
	parts := strings.Split(text, " · ")
	for len(parts) > 1 && layout.Width(dotted(parts...)) > width {
		parts = parts[:len(parts)-1]
	}
	return dotted(parts...)
}

// about explains the selected choice. In a narrow window it always takes two
// lines, so that the list stays still.
func (l *list) about(v *visit) []string {
	lines := v.dimmed(l.current().about)
	if v.width < usualWidth {
		return layout.Fill(lines, 2)
	}
	return lines
}

// menu is a screen of choices under a few lines of text.
type menu struct {
	*visit
	back  screen
	title string
	at    string // see ownPlace

	// load is called whenever the menu comes into view, and onNews, if set, at any news.
	load, onNews func() ([]choice, error)

	intro func(width int) []string // may be nil
	empty string                   // shown if there are no choices
	// shortcuts, if set, gives the keys that act on the selected choice.
	shortcuts func() []choice
	list      list
}

func (s *menu) Update(msg tea.Msg) (screen, error) {
	load := s.onNews
	if msg == (shownMsg{}) {
		load = s.load
	}
	if load == nil {
		return s, nil
	}
	choices, err := load()
	if err == nil {
		s.list.replace(choices)
	}
	return s, err
}

func (s *menu) Press(key tea.KeyPressMsg) (screen, error) {
	name := keys.Name(key)
	switch shortcut, found := withKey(s.currentShortcuts(), name); {
	case name == "esc":
		return s.back, nil
	case name == "q":
		return nil, errQuit
	case found:
		return shortcut.open()
	}
	// Shortcuts act on the selected line, so a first tap only selects it.
	if at := s.list.pickedBy(key); key.Text == "" && at >= 0 && at != s.list.selected {
		if s.list.selected = at; len(s.currentShortcuts()) > 0 {
			return s, nil
		}
	}
	return s.list.press(s.visit, s, key)
}

func (s *menu) currentShortcuts() []choice {
	if s.shortcuts == nil {
		return nil
	}
	return s.shortcuts()
}

func (s *menu) View() []string {
	hints := append([]keyHint{{"↑↓", "choose"}, {"enter", "open"}}, hintsFor(s.currentShortcuts())...)
	return s.draw(page{
		titles:     []string{s.title},
		body:       s.body,
		status:     s.list.about(s.visit),
		keys:       append(hints, backHint),
		wantHeight: len(s.list.choices) + frameHeight,
	})
}

func (s *menu) body(width, height int) []string {
	intro := layout.Wrap(phrase.If(len(s.list.choices) == 0, s.empty), width)
	if s.intro != nil {
		intro = s.intro(width)
	}
	if len(intro) > 0 {
		const fewestChoices = 3
		intro = append(intro, "")
		intro = intro[:max(min(len(intro), height-fewestChoices), 0)]
	}
	return append(intro, s.list.window(s.visit, width, height-len(intro))...)
}
