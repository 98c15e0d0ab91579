package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

// pressRulesKey handles the keys of a form that edits rules, and reports whether
// the key was one.
func (s *form) pressRulesKey(key tea.KeyPressMsg) bool {
	if s.rules == nil {
		return false
	}
	name, presets := keys.Name(key), s.rules.Variant.Presets()
	tapped := slices.IndexFunc(presets, func(p game.Preset) bool { return key.Code == tapCode(0, p.Name) })
	switch limit, tooSmall := s.fittingLimit(); {
	case tapped >= 0:
		*s.rules = presets[tapped].Rules
	case name == "r":
		*s.rules = presets[(s.preset()+1)%len(presets)].Rules
	case name == "f" && tooSmall:
		s.rules.Limit = limit
	default:
		return false
	}
	return true
}

// preset is the index of the preset that the rules match, or -1.
func (s *form) preset() int {
	return slices.IndexFunc(s.rules.Variant.Presets(), func(p game.Preset) bool { return p.Rules == *s.rules })
}

func (s *form) fittingLimit() (limit int, tooSmall bool) {
	if s.rules == nil || s.rules.Validate() != nil {
		return 0, false
	}
	return s.rules.FittingLimit()
}

func (s *form) rulesKeys() []keyHint {
	limit, tooSmall := s.fittingLimit()
	return []keyHint{hintIf(tooSmall, "f", fmt.Sprint("allow ", limit)), hintIf(s.rules != nil, "r", "preset rules")}
}

// rulesSummary says how many codes there are, and proposes a limit where the
// one chosen is too small.
func (s *form) rulesSummary(width int) []string {
	if s.rules == nil || s.rules.Validate() != nil {
		return nil
	}
	name := "Your own rules"
	if at := s.preset(); at >= 0 {
		name = s.rules.Variant.Presets()[at].Name
	}
	codes := grouped(s.rules.Codes()) + " codes"
	limit, tooSmall := s.fittingLimit()
	if !tooSmall {
		return []string{s.look.Good.On(layout.First(width, dotted(name, codes), codes))}
	}
	tooFew := fmt.Sprintf("%s %s too few",
		plural(s.rules.Limit, "guess"), phrase.If(s.rules.Limit == 1, "is")+phrase.If(s.rules.Limit > 1, "are"))
	return wrapIn(s.look.Warn, fmt.Sprintf("%s for %s.", tooFew, codes)+
		s.look.KeyTip(fmt.Sprintf(" Press f for %d.", limit)), width)
}

// besidePresets puts the presets to the right of a form's lines, if there is space.
func (s *form) besidePresets(lines []string, width int) []string {
	const fieldsWidth, presetsWidth = 38, 38
	if s.rules == nil || width < fieldsWidth+presetsWidth {
		return lines
	}
	tip := s.look.KeyTip("  " + s.look.Accent.On("r") + s.look.Dim.On(" takes the next"))
	side := []string{s.look.Strong.On("Presets") + tip}
	for _, preset := range s.rules.Variant.Presets() {
		name := "  " + preset.Name
		if preset.Rules == *s.rules {
			name = s.look.Accent.On("✓ " + preset.Name)
		}
		line := layout.Spread(name, s.look.Dim.On(grouped(preset.Rules.Codes())+" codes"), presetsWidth-4)
		if s.look.Browser { // as wide as a line of a menu, and so drawn as one
			line = s.look.Tappable(tapCode(0, preset.Name), "  "+line+"  ")
		}
		side = append(side, line)
	}
	return layout.Beside(lines, fieldsWidth, "", side)
}
