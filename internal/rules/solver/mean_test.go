package solver

import (
	"testing"

	"codebreaker/game"
)

func TestKnownMean(t *testing.T) {
	for rules, want := range map[game.Rules]float64{
		game.Default(game.Mastermind):                                                 5626.0 / 1296,
		game.Default(game.Mild):                                                       6.3482,
		{Variant: game.Mastermind, Length: 4, Symbols: 6, Limit: 5}:                   5626.0 / 1296,
		{Variant: game.Mild, Length: 3, Symbols: 10, Limit: 10}:                       5.019,
		{Variant: game.Mild, Length: 4, Symbols: 10, Limit: 8}:                        0, // the hints lose some games
		{Variant: game.Mastermind, Length: 4, Symbols: 6, Limit: 10, NoRepeats: true}: 0,
		{Variant: game.Mastermind, Length: 12, Symbols: 15, Limit: 10}:                0,
	} {
		if got, known := KnownMean(rules); got != want || known != (want > 0) {
			t.Errorf("%+v: got %v, %v, want %v", rules, got, known, want)
		}
	}
}
