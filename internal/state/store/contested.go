package store

import (
	"fmt"

	"codebreaker/game"
)

// ContestedGames lists a player's unfinished games whose result others will see, and whose codes
// are of the same variant and length as under these rules. They have at least so many guesses.
func (tx *Tx) ContestedGames(player int64, like game.Rules, guesses int) []Game {
	return all[Game](tx, selectGame+`WHERE player = $1 AND outcome = 'playing' AND (ranked OR room <> '')
		AND turns >= $2 AND rules LIKE $3 ORDER BY played_at DESC`,
		player, guesses, fmt.Sprintf("%s/%d/%%", like.Variant, like.Length))
}
