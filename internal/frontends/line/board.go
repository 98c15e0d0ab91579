package line

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
)

func (v *voice) Board(view views.Game) {
	if len(view.Rows) == 0 {
		v.Aside("No guess has been made yet.")
	}
	sums := scripts[view.Rules.Variant].sums
	for turn, row := range view.Rows {
		text := fmt.Sprintf("Row %d: %s: %s",
			turn+1, view.Rules.FormatCode(row.Guess), view.Rules.FormatFeedback(row.Feedback))
		if sums != nil {
			guess, _ := sums(row)
			text += fmt.Sprintf("; its sum is %d", guess)
		}
		v.Aside("%s.", text)
	}
	if sums != nil && len(view.Rows) > 0 {
		_, secret := sums(view.Rows[0])
		v.Aside("The code's sum is %d.", secret)
	}
	if view.Outcome == game.Playing {
		v.Aside("You have %s left.", phrase.Plural(view.GuessesLeft, "guess"))
	}
}

func (v *voice) Codes(list solver.List) { v.Aside("%s", phrase.CodeList(list)) }

func digitSums(row game.Row) (guess, secret int) {
	for _, digit := range row.Guess {
		guess += int(digit - '0')
	}
	return guess, guess + row.Feedback.SVD
}
