package store

import (
	"time"

	"codebreaker/internal/skill"
)

// FillStanding stores a standing's Adjusted, unless it has changed since it was read.
func (tx *Tx) FillStanding(s Standing) {
	tx.exec(`UPDATE standings SET adjusted = $5, adjusted_games = games
		WHERE player = $1 AND rules = $2 AND bot = $3 AND day = '' AND games = $4 AND reached_at = $6 AND adjusted_games <> games`,
		s.Player, s.Rules, s.Bot, s.Games, numbersColumn[skill.Thousandths](s.Adjusted), s.ReachedAt)
}

// FillGame stores a game's Adjusted, unless it has had a guess since it was read.
func (tx *Tx) FillGame(g Game) {
	tx.exec(`UPDATE games SET adjusted = $2, adjusted_turns = turns WHERE id = $1 AND turns = $3`, g.ID, int(g.adjusted), g.adjustedTurns)
}

// Backfill is the id of the last game that the back-fill has dealt with, or ""
// before the first.
func (tx *Tx) Backfill() (lastGame string, unfinished bool) {
	return one(tx, itself[string], `SELECT last_game FROM backfill`)
}

// AdvanceBackfill reports false if another node has moved it on first.
func (tx *Tx) AdvanceBackfill(from, to string) bool {
	return tx.exec(`UPDATE backfill SET last_game = $2 WHERE last_game = $1`, from, to) > 0
}

// FinishBackfill notes that no game is left.
func (tx *Tx) FinishBackfill() { tx.exec(`DELETE FROM backfill`) }

// GamesAfter pages through all games by their ids.
func (tx *Tx) GamesAfter(id string, limit int) []Game {
	return all(tx, (*Game).fields, selectGame+`WHERE id IN (SELECT id FROM games WHERE id > $1 ORDER BY id LIMIT $2) ORDER BY id`, id, limit)
}

// OldNodeRunningSince reports whether a node of version 1 has counted as running at any time since then.
func (tx *Tx) OldNodeRunningSince(since time.Time) bool {
	return tx.exists(`SELECT 1 FROM nodes WHERE version = 1 AND seen_at > $1 LIMIT 1`, since.Add(-nodeTimeout))
}
