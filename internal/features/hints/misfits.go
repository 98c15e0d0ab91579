package hints

import (
	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// Misfits maps each row whose guess could not have been the secret to the first earlier row
// that showed it. Both count from 0.
func Misfits(rules game.Rules, rows []game.Row) map[int]int {
	misfits := map[int]int{}
	for i, row := range rows {
		if earlier, ruledOut := solver.RuledOutBy(rules, rows[:i], row.Guess); ruledOut {
			misfits[i] = earlier
		}
	}
	return misfits
}
