package phrase

import (
	"fmt"

	"codebreaker/game"
)

// WhyNot gives the reason why a code cannot be the secret, from the first row
// that it breaks: "if this were the code, row 1 would have had 2 black, not 1".
// It returns "" for a code that fits every row.
func WhyNot(rules game.Rules, rows []game.Row, code game.Code) string {
	for i, row := range rows {
		for _, clue := range rules.Clues() {
			if would, had := clue.Of(rules.Score(code, row.Guess)), clue.Of(row.Feedback); would != had {
				return fmt.Sprintf("if this were the code, row %d would have had %s, not %s",
					i+1, clue.Spoken(clueValue(clue, would)), clueValue(clue, had))
			}
		}
	}
	return ""
}

func clueValue(clue game.Clue, value int) string {
	return fmt.Sprint(If(clue.Min < 0 && value > 0, "+"), value)
}
