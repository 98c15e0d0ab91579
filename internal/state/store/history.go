package store

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/internal/rules/kinds"
)

var (
	selectLatestGames = selectFinishedGames(``)
	selectOlderGames  = selectFinishedGames(`AND played_at <= $3 AND (played_at < $3 OR id > $4)`)
)

// FinishedGames lists a player's latest finished games, newest first.
func (tx *Tx) FinishedGames(player int64, limit int) []Game {
	return all[Game](tx, selectLatestGames, player, limit)
}

// FinishedGamesAfter goes on with that list, after the game of this time and id.
func (tx *Tx) FinishedGamesAfter(player int64, limit int, playedAt time.Time, id string) []Game {
	return all[Game](tx, selectOlderGames, player, limit, playedAt, id)
}

// selectFinishedGames merges the latest games of each kind that meet a condition.
func selectFinishedGames(condition string) string {
	const latest = ` ORDER BY played_at DESC, id LIMIT $2`
	var parts []string
	for _, kind := range append(kinds.Rooms(), kinds.Solo, kinds.Daily) {
		parts = append(parts, fmt.Sprintf(`SELECT * FROM (SELECT id, played_at %s kind = '%s' %s %s) AS %[2]s_games`,
			finishedOf, kind, condition, latest))
	}
	return selectGame + `WHERE id IN (SELECT id FROM (` + strings.Join(parts, ` UNION ALL `) + `) AS merged` + latest + `)
		ORDER BY played_at DESC, id`
}
