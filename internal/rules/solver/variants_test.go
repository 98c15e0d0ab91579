package solver

import (
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

func TestEveryVariantIsSolved(t *testing.T) {
	for _, variant := range game.Variants() {
		rules := game.Default(variant)
		hint, err := NewPool().Hint(t.Context(), rules, nil)
		if err != nil || hint.Remaining.Codes != rules.Codes() {
			t.Errorf("%s needs support in the solver: got %+v, %v", variant, hint, err)
		}
	}
}

func TestAnUnsupportedVariantIsRefused(t *testing.T) {
	all := supported
	t.Cleanup(func() { supported = all })
	supported = []game.Variant{game.Mastermind}
	_, err := NewPool().Hint(t.Context(), game.Default(game.Mild), nil)
	if problem.CodeOf(err) != problem.Refused || !strings.Contains(err.Error(), "does not know Master Mild") {
		t.Errorf("got %v", err)
	}
}
