package tui

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/scroll"
)

// field is a setting on a form: a number in a range, or one of some names.
type field struct {
	label, about string
	value        int
	low, high    int
	names        []string // if set, value is an index here
	set          func(value int)
}

func numberField(label, about string, value *int, low, high int) field {
	return field{label: label, about: about, value: *value, low: low, high: high, set: func(n int) { *value = n }}
}

func pickField(label, about string, names []string, value int, set func(int)) field {
	return field{label: label, about: about, value: value, high: len(names) - 1, names: names, set: set}
}

func switchField(label, about string, value *bool, off, on string) field {
	return pickField(label, about, []string{off, on},
		slices.Index([]bool{false, true}, *value), func(n int) { *value = n == 1 })
}

// ruleFields edit a set of rules.
func ruleFields(rules *game.Rules) []field {
	all, traits := game.Variants(), rules.Variant.Traits()
	var titles, summaries []string
	for _, variant := range all {
		titles, summaries = append(titles, variant.Title()), append(summaries, variants[variant].summary)
	}
	fields := []field{
		pickField("Game", phrase.Sentence(strings.Join(summaries, ", or ")),
			titles, slices.Index(all, rules.Variant), func(n int) {
				length, limit := rules.Length, rules.Limit
				*rules = game.Default(all[n])
				rules.Length, rules.Limit = length, limit
			}),
		numberField(phrase.Capitalized(traits.Place)+"s", "The length of the code, from 1 to 12.",
			&rules.Length, 1, game.MaxLength),
	}
	if traits.Colors {
		fields = append(fields,
			numberField("Colors", "From 2 to 15. Colors 10 to 15 are typed as a to f.",
				&rules.Symbols, game.MinColors, game.MaxColors),
			switchField("Repeats", "Whether a color may be in a code twice.", &rules.NoRepeats, "allowed", "barred"))
	}
	return append(fields, numberField(phrase.Capitalized(traits.Guesses), "How many guesses you get, from 1 to 99.",
		&rules.Limit, 1, game.MaxLimit))
}

// form is a screen of settings that Enter accepts all at once.
type form struct {
	*visit
	back   screen
	title  string
	action string // what Enter does

	fields func() []field // returns the fields with their current values
	submit func() (screen, error)

	// These may be nil.
	rules   *game.Rules              // what the fields edit; previewed, and checked before submit
	preview func(width int) []string // for a form without rules
	changed func()                   // after a field is set
	cancel  func()

	selected int
	digits   int // the number being typed into the selected field
	scroll   scroll.Position
}

func (s *form) Press(key tea.KeyPressMsg) (screen, error) {
	name, fields, digits := keys.Name(key), s.fields(), s.digits
	f := fields[s.selected]
	s.digits = 0
	down, moves := keys.Step(name, 1)
	by, turns := keys.Sideways(name)
	digit, err := strconv.Atoi(name)
	tapped := slices.IndexFunc(fields, func(f field) bool { return key.Code == tapCode(0, f.label) })
	switch {
	case tapped >= 0:
		s.selected = tapped
	case moves:
		s.selected = keys.Cycle(s.selected, max(min(down, 1), -1), len(fields))
	case turns:
		f.set(f.low + keys.Cycle(f.value-f.low, by, f.high-f.low+1))
	case err == nil && f.names == nil:
		s.typeNumber(f, 10*digits+digit)
	case s.pressRulesKey(key):
	case name == "enter":
		return s.accept()
	case name == "esc" && s.cancel != nil:
		s.cancel()
		return s.back, nil
	default:
		return s.otherKey(key, s.back, "The arrows choose and change.")
	}
	if s.changed != nil {
		s.changed()
	}
	return s, nil
}

func (s *form) accept() (screen, error) {
	if s.rules != nil {
		if err := s.rules.Validate(); err != nil {
			s.showInputError(err)
			return s, nil
		}
	}
	return s.submit()
}

func (s *form) typeNumber(f field, number int) {
	f.set(max(min(number, f.high), f.low))
	if number <= f.high {
		s.digits = number
	}
	if number < f.low || number > f.high {
		s.warn("%s must be from %d to %d.", f.label, f.low, f.high)
	}
}

func (s *form) View() []string {
	fields := s.fields()
	return s.draw(page{
		titles: []string{s.title},
		body:   func(width, height int) []string { return s.body(fields, width, height) },
		status: slices.Concat(s.rulesSummary(s.innerWidth(0)), s.dimmed(fields[s.selected].about)),
		keys: slices.Concat([]keyHint{{"↑↓", "choose"}, {"←→", "change"}, {"enter", s.action}},
			s.rulesKeys(), []keyHint{backHint}),
	})
}

func (s *form) body(fields []field, width, height int) []string {
	const labelWidth = 12
	var lines []string
	for index, f := range fields {
		value := strconv.Itoa(f.value)
		if f.names != nil {
			value = f.names[f.value]
		}
		if index == s.selected {
			value = s.look.Badge.On(s.look.Tappable(tea.KeyLeft, " ‹ ") + s.look.Tappable(tea.KeyRight, value+" › "))
			lines = append(lines, s.look.Accent.On("▸ "+layout.Left(f.label, labelWidth))+value)
		} else {
			line := "  " + layout.Left(f.label, labelWidth) + "   " + s.look.Strong.On(value)
			lines = append(lines, s.look.Tappable(tapCode(0, f.label), line))
		}
	}
	lines = s.besidePresets(lines, width)
	if preview := s.sample(width - 2); len(lines)+1+len(preview) <= height {
		return slices.Concat(lines, []string{""}, layout.Indent(2, preview))
	}
	return s.scroll.Follow(s.look, lines, s.selected, height)
}

// sample shows what the settings would give.
func (s *form) sample(width int) []string {
	if s.rules == nil {
		return s.preview(width)
	}
	g := newGrid(s.look, *s.rules).FitPegs(width)
	return append([]string{g.Code(""), ""}, g.Symbols(width)...)
}
