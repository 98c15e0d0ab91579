package store

import (
	"slices"
	"time"
)

// DeleteGame removes a game with its moves, and returns 1 if it was there.
func (tx *Tx) DeleteGame(id string) int { return int(tx.exec(`DELETE FROM games WHERE id = $1`, id)) }

// unused lists up to limit rows that are not in use. It returns an empty list only if there are no
// such rows. The query takes the time as $1 and a limit as $2.
func unused[T any](tx *Tx, limit int, inUse func(T) bool, query string, before time.Time) []T {
	for asked := limit; ; asked *= 2 {
		rows := all[T](tx, query, before, asked)
		noMore := len(rows) < asked
		if rows = slices.DeleteFunc(rows, inUse); noMore || len(rows) >= limit {
			return rows[:min(len(rows), limit)]
		}
	}
}

const abandoned = `kind = 'solo' AND NOT ranked AND outcome = 'playing' AND played_at < $1`

// AbandonedGames lists unranked games that were left unfinished before a time,
// but for those of players who are in use.
func (tx *Tx) AbandonedGames(before time.Time, limit int, inUse func(player int64) bool) (ids []string) {
	type owned struct {
		ID     string
		Player int64
	}
	for _, g := range unused(tx, limit, func(g owned) bool { return inUse(g.Player) },
		`SELECT id, player FROM games WHERE `+abandoned+` ORDER BY played_at LIMIT $2`, before) {
		ids = append(ids, g.ID)
	}
	return ids
}

// DeleteAbandonedGame returns 0 for a game that has been played since it was listed.
func (tx *Tx) DeleteAbandonedGame(id string, before time.Time) int {
	return int(tx.exec(`DELETE FROM games WHERE id = $2 AND `+abandoned, before, id))
}

// EndedRooms lists the rooms, not in use, that ended or expired before a time. A class's rooms
// hold its grades, so they go only with the class.
func (tx *Tx) EndedRooms(before time.Time, limit int, inUse func(code string) bool) []string {
	return unused(tx, limit, inUse,
		`SELECT code FROM rooms WHERE (ended_at <> 0 AND ended_at < $1 OR ended_at = 0 AND expires_at < $1)
		AND class = '' AND code`+notBeingDeleted+`LIMIT $2`, before)
}

// unseen picks a guest who has left no trace since $1, and is in no room. It also
// picks what is left of an erased player once the last of their rooms has gone.
const unseen = `(guest AND created_at < $1 AND seen_at < $1 OR name LIKE '` + erasedMark + `%')
	AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = '` + string(EraseJob) + `' AND player = players.id)
	AND NOT EXISTS (SELECT 1 FROM player_keys WHERE player = players.id)
	AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = players.id)
	AND NOT EXISTS (SELECT 1 FROM rooms WHERE host = players.id)
	AND NOT EXISTS (SELECT 1 FROM games WHERE player = players.id AND outcome = 'playing' AND played_at >= $1)
	AND NOT EXISTS (SELECT 1 FROM games WHERE player = players.id AND outcome <> 'playing'
		AND kind IN ('solo', 'daily') AND played_at >= $1)`

// UnseenGuests lists guests, not in use, who have not been seen since a time.
func (tx *Tx) UnseenGuests(before time.Time, limit int, inUse func(player int64) bool) []int64 {
	return unused(tx, limit, inUse, `SELECT id FROM players WHERE `+unseen+` LIMIT $2`, before)
}

// EraseUnseenGuest returns 0 for a guest who has been seen since being listed.
// One with many games is left to a job.
func (tx *Tx) EraseUnseenGuest(player int64, before time.Time) int {
	const few = 20
	tx.Player(player) // for the lock
	switch {
	case !tx.exists(`SELECT 1 FROM players WHERE id = $2 AND `+unseen, before, player):
		return 0
	case len(tx.GamesOutsideRooms(player, few)) == few:
		tx.BeginErasure(player)
	default:
		tx.DeletePlayer(player)
	}
	return 1
}

// MarkSeen notes that a player has signed in.
func (tx *Tx) MarkSeen(player int64) {
	tx.exec(`UPDATE players SET seen_at = $2 WHERE id = $1`, player, tx.now)
}
