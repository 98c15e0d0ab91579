package store

import "cmp"

// MoveSeat gives an entrant's seat, and its games in that room, to another player. The games get
// new ids, since an id is made from the player's. A voided game stays voided until the void of its
// former player is undone.
func (tx *Tx) MoveSeat(e Entrant, to, roomVersion int64) {
	games := tx.SeatGames(e.Room, e.Player)
	voidedFor := make([]int64, len(games))
	for i, g := range games {
		if g.Voided {
			earlier := scalar[int64](tx, `SELECT player FROM moved_voids WHERE game = $1`, g.ID)
			voidedFor[i] = cmp.Or(earlier, e.Player)
		}
	}
	tx.DeleteEntrant(e.Room, e.Player)
	e.Player = to
	tx.PutEntrant(e)
	for i, g := range games {
		g.Player, g.RoomVersion = to, roomVersion
		g.ID = g.idInRoom()
		tx.AddGame(g)
		tx.addMoves(g)
		if g.Voided && voidedFor[i] != to {
			tx.insert("moved_voids", &movedVoid{g.ID, voidedFor[i]}, orFail)
		}
	}
}

// SeatGames lists a player's games in a room, of every attempt, in the order of playing.
func (tx *Tx) SeatGames(room string, player int64) []Game {
	return all[Game](tx, selectGame+`WHERE room = $1 AND room <> '' AND player = $2 ORDER BY retake, round`,
		room, player)
}

// HasGamesIn reports whether a player has made a move in a room.
func (tx *Tx) HasGamesIn(room string, player int64) bool {
	return tx.exists(`SELECT 1 FROM games WHERE room = $1 AND room <> '' AND player = $2 LIMIT 1`, room, player)
}

// Seated reports whether an entrant is in the room now. node is the caller's own.
func (tx *Tx) Seated(room string, player int64, node string) bool {
	return tx.exists(`SELECT 1 FROM entrants WHERE room = $1 AND player = $2 AND `+seated("$3", "$4"), room,
		player, node, tx.now.Add(-nodeTimeout))
}

// seated is the SQL for an entrant who is on the caller's node or on a running one.
func seated(own, seenSince string) string {
	return `(node = ` + own + ` OR node IN (SELECT id FROM nodes WHERE seen_at > ` + seenSince + `))`
}
