package views

import (
	"cmp"
	"maps"

	"codebreaker/game"
	"codebreaker/internal/state/store"
)

// Settings are a player's display options, and the rules that the home screen
// starts games with. The zero value is every default.
type Settings store.Settings

// Rules are the home screen's for a variant.
func (s Settings) Rules(variant game.Variant) game.Rules {
	return cmp.Or(s.Home[variant], game.Default(variant))
}

// WithRules returns the settings with these as the home screen's rules for their variant.
func (s Settings) WithRules(rules game.Rules) Settings {
	home := map[game.Variant]game.Rules{}
	maps.Copy(home, s.Home)
	home[rules.Variant] = rules
	if rules == game.Default(rules.Variant) {
		delete(home, rules.Variant)
	}
	s.Home = home
	return s
}

// IsZero reports whether everything is at its default.
func (s Settings) IsZero() bool {
	return !s.Plain && !s.ASCII && !s.NoColor && s.Theme == "" && s.Zone == "" && len(s.Home) == 0
}
