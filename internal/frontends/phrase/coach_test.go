package phrase

import (
	"testing"

	"codebreaker/game"
)

func TestWhyNotNamesTheFirstClueThatACodeBreaks(t *testing.T) {
	for _, c := range []struct {
		variant game.Variant
		code    game.Code
		want    string
	}{
		{game.Mastermind, "1155", "row 1 would have had 2 black, not 1"},
		{game.Mastermind, "1555", "row 1 would have had 0 white, not 1"},
		{game.Mastermind, "1266", "row 2 would have had 2 black, not 0"},
		{game.Mastermind, "1234", ""},
		{game.Mild, "0000", "row 1 would have had SVD -6, not +4"},
		{game.Mild, "1126", "row 1 would have had HD 1, not 3"},
		{game.Mild, "1234", ""},
	} {
		rules := game.Default(c.variant)
		var rows []game.Row
		for _, guess := range []game.Code{"1122", "5566"} {
			rows = append(rows, game.Row{Guess: guess, Feedback: rules.Score("1234", guess)})
		}
		if got, want := WhyNot(rules, rows, c.code), If(c.want != "", "if this were the code, "+c.want); got != want {
			t.Errorf("%s %s: got %q, want %q", c.variant, c.code, got, want)
		}
	}
}
