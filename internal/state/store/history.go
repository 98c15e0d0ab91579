package store

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/game"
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
	merged := `(` + strings.Join(parts, ` UNION ALL `) + `) AS merged`
	return selectGame + `WHERE id IN (SELECT id FROM ` + merged + latest + `) ORDER BY played_at DESC, id`
}

// finishedOf begins a query of a player's finished games. With a kind, it is a range
// of an index, so no query reads games of another kind.
const finishedOf = `FROM games WHERE player = $1 AND outcome <> 'playing' AND room` + notBeingDeleted + `AND `

// ResultCount is how many of a player's games ended alike.
type ResultCount struct {
	Result
	Games int
}

// Result is what games that are counted together have in common.
type Result struct {
	Rules               game.Rules
	Ranked, Bot, Voided bool
	Outcome             game.Outcome
	Turns               int
}

// ResultCounts sums up a player's finished games of one kind. It reads only the
// index game_results, which is in the order of the groups.
func (tx *Tx) ResultCounts(player int64, kind kinds.Kind) []ResultCount {
	const alike = `rules, ranked, bot, voided, outcome, turns`
	return all[ResultCount](tx, `SELECT `+alike+`, count(*) `+finishedOf+`kind = $2 GROUP BY `+alike, player, kind)
}
