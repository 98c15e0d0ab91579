package store

import (
	"fmt"
	"slices"
	"strings"
)

// SetFinalRanks stores the FinalRank of a room's entrants, many to a statement.
func (tx *Tx) SetFinalRanks(room string, entrants []Entrant) {
	for batch := range slices.Chunk(entrants, 50) {
		rows, values := make([]string, len(batch)), []any{room}
		for i, e := range batch {
			rows[i] = fmt.Sprintf("(CAST($%d AS BIGINT), CAST($%d AS INTEGER))", 2*i+2, 2*i+3)
			values = append(values, e.Player, e.FinalRank)
		}
		tx.exec(`UPDATE entrants SET final_rank = batch.column2 FROM (VALUES `+strings.Join(rows, ", ")+`) AS batch
			WHERE room = $1 AND player = batch.column1`, values...)
	}
}

// rankOldRooms stores the results of the rooms that ended under formats 1 and 2, which kept none.
// It uses the order by which those releases counted head-to-head, so that no record changes.
func (tx *Tx) rankOldRooms() {
	tx.exec(`UPDATE entrants SET final_rank = ranked.place FROM (
			SELECT e.room, e.player, rank() OVER (PARTITION BY e.room
				ORDER BY count(g.id) DESC, COALESCE(sum(g.turns), 0),
					COALESCE(sum(g.played_at - r.started_at), 0)) AS place
			FROM rooms JOIN rounds r ON r.room = code JOIN entrants e ON e.room = code
			LEFT JOIN games g ON g.room = code AND g.room <> '' AND g.player = e.player AND g.round = r.number
				AND g.outcome = 'won' AND NOT g.voided
			WHERE shared_clock AND rooms.ended_at <> 0 GROUP BY e.room, e.player
		) AS ranked WHERE entrants.room = ranked.room AND entrants.player = ranked.player`)
}

// hostCutOff is the SQL for a room whose host is one of players $1 and $3, solved
// a round, and ended it while the other could still have done better.
const hostCutOff = `EXISTS (SELECT 1 FROM games h JOIN rounds r ON r.room = code AND r.number = h.round
	JOIN entrants e ON e.room = code AND e.player IN ($1, $3) AND e.player <> host AND e.first_round <= h.round
	WHERE h.room = code AND h.room <> '' AND h.player + 0 = host AND host IN ($1, $3) AND h.outcome = 'won'
	AND r.ended_at <> 0 AND r.ended_at < r.deadline
	AND NOT EXISTS (SELECT 1 FROM games g WHERE g.room = code AND g.room <> '' AND g.round = h.round
		AND g.player + 0 = e.player AND (g.outcome <> 'lost' OR g.turns >= h.turns)))`

// latestRooms is the rooms in which player $1 took the last $2 seats, removed or not.
const latestRooms = `(SELECT room FROM entrants WHERE player = $1 ORDER BY joined_at DESC LIMIT $2) AS latest
	JOIN rooms ON code = latest.room`

// HeadToHead compares two players' final ranks in the rooms that they share, among the first
// player's latest few. A player who has solved a round counts though removed, and a room in
// which the host cut the other off counts only as the host's loss. A room that is due to end
// has no ranks yet, and is noted for OverdueRooms.
func (tx *Tx) HeadToHead(player, other int64, latest int) (wins, losses, draws int) {
	tx.overdue = append(tx.overdue, all(tx, itself[string],
		`SELECT code FROM `+latestRooms+` WHERE shared_clock AND ended_at = 0 AND expires_at <= $3`,
		player, latest, tx.now)...)
	tx.scan([]any{&wins, &losses, &draws}, func() {}, `WITH shared AS MATERIALIZED (
			SELECT CASE WHEN NOT `+hostCutOff+` THEN 0 WHEN host = $1 THEN 1 ELSE -1 END AS cutter,
				(SELECT sum(CASE WHEN e.player = $1 THEN -final_rank ELSE final_rank END) FROM entrants e
					WHERE e.room = code AND e.player IN ($1, $3)) AS margin
			FROM `+latestRooms+` WHERE code`+notBeingDeleted+`
			AND 2 = (SELECT count(*) FROM entrants e WHERE e.room = code AND e.player IN ($1, $3) AND final_rank > 0
				AND (NOT removed OR EXISTS (SELECT 1 FROM games g
					WHERE g.room = code AND g.room <> '' AND g.player + 0 = e.player AND outcome = 'won')))
		)
		SELECT count(*) FILTER (WHERE margin > 0), count(*) FILTER (WHERE margin < 0),
			count(*) FILTER (WHERE margin = 0) FROM shared WHERE cutter = 0 OR cutter * margin < 0`, player, latest, other)
	return wins, losses, draws
}
