package store

// unfinishedGames selects a player's games outside rooms that can be resumed.
const unfinishedGames = `SELECT id FROM games WHERE player = $1 AND outcome = 'playing' AND bot = $2 AND room = ''`

// UnfinishedGames lists the unfinished games outside rooms, the latest first.
func (tx *Tx) UnfinishedGames(player int64, bot bool, limit int) []Game {
	return all(tx, (*Game).fields, selectGame+`WHERE id IN (`+unfinishedGames+` ORDER BY played_at DESC, id LIMIT $3)
		ORDER BY played_at DESC, id`, player, bot, limit)
}

// CountUnfinishedGames counts those games, up to a limit.
func (tx *Tx) CountUnfinishedGames(player int64, bot bool, limit int) (games int) {
	tx.scan([]any{&games}, func() {}, `SELECT count(*) FROM (`+unfinishedGames+` LIMIT $3) AS counted`, player, bot, limit)
	return games
}
