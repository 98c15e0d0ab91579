package store

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

// finishedOf begins each query here. With a kind, it is a range of the index
// finished_games, so no query reads games of another kind.
const finishedOf = `FROM games WHERE player = $1 AND outcome <> 'playing' AND room` + notBeingDeleted + `AND `

// ResultCount is how many of a player's games ended alike.
type ResultCount struct {
	Result
	Games  int
	Sample string // the id of one of the games
}

// Result is what games that are counted together have in common.
type Result struct {
	Rules               game.Rules
	Ranked, Bot, Voided bool
	Outcome             game.Outcome
	Turns               int
}

func (tx *Tx) resultCounts(condition string, args ...any) []ResultCount {
	const alike = `rules, ranked, bot, voided, outcome, turns`
	fields := func(c *ResultCount) []any {
		return []any{&c.Rules, &c.Ranked, &c.Bot, &c.Voided, &c.Outcome, &c.Turns, &c.Games, &c.Sample}
	}
	return all(tx, fields, `SELECT `+alike+`, count(*), min(id) `+finishedOf+condition+` GROUP BY `+alike, args...)
}

// ResultCounts sums up a player's finished games of one kind.
func (tx *Tx) ResultCounts(player int64, kind kinds.Kind) []ResultCount {
	return tx.resultCounts(`kind = $2`, player, kind)
}

// SoloCounts sums up a player's solo games that ended after one time, and by another.
func (tx *Tx) SoloCounts(player int64, after, by time.Time) []ResultCount {
	return tx.resultCounts(`kind = 'solo' AND played_at > $2 AND played_at <= $3`, player, after, by)
}

// LastSoloEnd looks at up to limit of the games that SoloCounts would count,
// oldest first. It returns how many there were, and when the last one ended.
func (tx *Tx) LastSoloEnd(player int64, after, by time.Time, limit int) (games int, end time.Time) {
	tx.scan(toColumns([]any{&games, &end}), func() {},
		`SELECT count(*), COALESCE(max(played_at), 0) FROM (SELECT played_at `+finishedOf+
			`kind = 'solo' AND played_at > $2 AND played_at <= $3 ORDER BY played_at LIMIT $4) AS page`,
		player, after, by, limit)
	return games, end
}
