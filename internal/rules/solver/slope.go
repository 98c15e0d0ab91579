package solver

import "codebreaker/game"

// DefaultSlope is s, in hundredths, for a variant's default rules with any
// limit: n codes take about 1 + s ln n guesses. Stored results rest on it.
func DefaultSlope(rules game.Rules) (hundredths int, ok bool) {
	hundredths, ok = defaultSlopes[rules.Variant]
	return hundredths, ok && isDefaultRules(rules)
}

var defaultSlopes = map[game.Variant]int{game.Mastermind: 47, game.Mild: 85}

func isDefaultRules(rules game.Rules) bool {
	standard := game.Default(rules.Variant)
	standard.Limit = rules.Limit
	return rules == standard
}
