package rooms

import (
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

func TestGrade(t *testing.T) {
	mastermind, mild := game.Default(game.Mastermind), game.Default(game.Mild)
	large, short := mastermind, mastermind
	large.Length, large.Symbols, short.Limit = 6, 10, 3
	for _, c := range []struct {
		rules game.Rules
		mean  skill.Thousandths
		want  int
	}{
		{mastermind, 4640, 95}, {mastermind, 6000, 75}, {mastermind, 11000, 0},
		{mastermind, 4341, 100}, {mastermind, 4342, 99}, {mastermind, 3000, 100},
		{mild, 6348, 100}, {mild, 6349, 99}, {mild, skill.Thousandths(1000 * mild.LossScore()), 0},
		{large, 6500, 100}, {large, 9000, 45},
		{short, 4000, 0}, {short, 3950, 50}, {short, 3000, 100},
	} {
		if got := scaleOf(c.rules).grade(c.mean); got != c.want {
			t.Errorf("%v with a mean of %d: got %d, want %d", c.rules, c.mean, got, c.want)
		}
	}
}
