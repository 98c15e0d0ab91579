package views

import (
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

func TestGraded(t *testing.T) {
	for _, c := range []struct {
		outcome        game.Outcome
		adjusted, want skill.Thousandths
	}{
		{game.Won, 4200, 4200}, {game.Won, 12500, 11000},
		{game.Lost, 9800, 11000}, {game.Lost, 12500, 11000}, {game.Quit, 9800, 11000}, {game.Quit, 12500, 11000},
	} {
		if got := Graded(game.Default(game.Mastermind), c.outcome, c.adjusted); got != c.want {
			t.Errorf("%s with %d counts as %d, want %d", c.outcome, c.adjusted, got, c.want)
		}
	}
}
