package store

// SetFinalRank stores where an entrant came in a duel.
func (tx *Tx) SetFinalRank(room string, player int64, rank int) {
	tx.exec(`UPDATE entrants SET final_rank = $3 WHERE room = $1 AND player = $2`, room, player, rank)
}

// rankOldDuels stores the results of the duels that ended under formats 1 and 2, which kept none.
// It uses the order by which those releases counted head-to-head, so that no record changes.
func (tx *Tx) rankOldDuels() {
	tx.exec(`UPDATE entrants SET final_rank = ranked.place FROM (
			SELECT e.room, e.player, rank() OVER (PARTITION BY e.room
				ORDER BY count(g.id) DESC, COALESCE(sum(g.turns), 0),
					COALESCE(sum(g.played_at - r.started_at), 0)) AS place
			FROM rooms JOIN rounds r ON r.room = code JOIN entrants e ON e.room = code
			LEFT JOIN games g ON g.room = code AND g.room <> '' AND g.player = e.player AND g.round = r.number
				AND g.outcome = 'won' AND NOT g.voided
			WHERE paired AND rooms.ended_at <> 0 GROUP BY e.room, e.player
		) AS ranked WHERE entrants.room = ranked.room AND entrants.player = ranked.player`)
}

// HeadToHead compares two players' final ranks in the duels that they share, among the first player's
// latest few rooms. A duel that is due to end has no ranks yet, and is noted for OverdueRooms.
func (tx *Tx) HeadToHead(player, other int64, latest int) (wins, losses, draws int) {
	const duels = latestSeats + ` JOIN rooms ON code = latest.room AND paired`
	tx.overdue = append(tx.overdue, all[string](tx,
		`SELECT code FROM `+duels+` WHERE ended_at = 0 AND expires_at <= $3`, player, latest, tx.now)...)
	tx.scan([]any{&wins, &losses, &draws}, func() {}, `SELECT count(*) FILTER (WHERE own.final_rank < other.final_rank),
			count(*) FILTER (WHERE own.final_rank > other.final_rank),
			count(*) FILTER (WHERE own.final_rank = other.final_rank)
		FROM `+duels+` JOIN entrants own ON own.room = code AND own.player = $1
		JOIN entrants other ON other.room = code AND other.player = $3
		WHERE own.final_rank > 0 AND NOT other.removed AND code`+notBeingDeleted, player, latest, other)
	return wins, losses, draws
}
