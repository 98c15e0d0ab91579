package store

import (
	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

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
