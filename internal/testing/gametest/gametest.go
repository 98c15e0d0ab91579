// Package gametest helps to test the rules and the packages that reason about them.
package gametest

import (
	"strings"

	"codebreaker/game"
)

// AllCodes lists every code that the rules allow. It does not use the solver, so it can check it.
func AllCodes(rules game.Rules) []game.Code {
	codes := []game.Code{""}
	for range rules.Length {
		var longer []game.Code
		for _, code := range codes {
			for _, symbol := range rules.Alphabet() {
				if !rules.NoRepeats || !strings.ContainsRune(string(code), symbol) {
					longer = append(longer, code+game.Code(symbol))
				}
			}
		}
		codes = longer
	}
	return codes
}
