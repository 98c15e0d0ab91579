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

// A changed entrant is stamped with the room's version, so that readers fetch that row alone.

// StampEntrant notes that a player's seat has changed at the room's version.
func (tx *Tx) StampEntrant(room Room, player int64) {
	tx.exec(`UPDATE entrants SET room_version = $3 WHERE room = $1 AND player = $2`, room.Code, player, room.Version)
}

// RequireReread notes a change to the roster that no stamp shows, such as a deletion.
func (tx *Tx) RequireReread(room Room) {
	tx.exec(`UPDATE rooms SET reread_version = $2 WHERE code = $1`, room.Code, room.Version)
}

// StampedSince reports whether every change to the roster after a version has its stamp.
func (tx *Tx) StampedSince(room string, version int64) bool {
	return tx.exists(`SELECT 1 FROM rooms WHERE code = $1 AND reread_version <= $2`, room, version)
}

// EntrantsSince lists, by seat, the entrants stamped after a version; all for -1.
func (tx *Tx) EntrantsSince(room string, version int64) []Entrant {
	return all[Entrant](tx, selectEntrant+`WHERE room = $1 AND room_version > $2 ORDER BY seat`, room, version)
}

// EntrantAccounts gives the account's name of each player who has a seat in a room.
func (tx *Tx) EntrantAccounts(room string) map[int64]string {
	accounts := map[int64]string{}
	var player int64
	var name string
	tx.scan([]any{&player, &name}, func() { accounts[player] = name },
		`SELECT id, players.name FROM entrants JOIN players ON id = player WHERE room = $1`, room)
	return accounts
}

// UnfinishedGameIn finds the game that a player has open in a room.
func (tx *Tx) UnfinishedGameIn(room string, player int64) (Game, bool) {
	return one[Game](tx, selectGame+`WHERE room = $1 AND room <> '' AND outcome = 'playing' AND player = $2`,
		room, player)
}

// Entrant finds a player's place in a room.
func (tx *Tx) Entrant(room string, player int64) (Entrant, bool) {
	return one[Entrant](tx, selectEntrant+`WHERE room = $1 AND player = $2`, room, player)
}

// Entrants lists a room's entrants by seat, the removed ones too.
func (tx *Tx) Entrants(room string) []Entrant {
	return all[Entrant](tx, selectEntrant+`WHERE room = $1 ORDER BY seat`, room)
}

// PutEntrant adds an entrant or stores a changed one.
func (tx *Tx) PutEntrant(e Entrant) {
	tx.put("entrants", &e, "room, player", "seat", "first_round", "joined_at", "final_rank")
}

// Unseat notes that an entrant has left, unless a newer claim holds the seat.
func (tx *Tx) Unseat(room string, player, claim int64) {
	tx.exec(`UPDATE entrants SET node = '' WHERE room = $1 AND player = $2 AND claim = $3`, room, player, claim)
}

// RematchTurnout counts who is seated in a rematch, and who is still seated in
// the room before it. node is the caller's own, which is running for certain.
func (tx *Tx) RematchTurnout(code, node string) (joined, undecided int) {
	tx.scan([]any{&joined, &undecided}, func() {},
		`SELECT count(*) FILTER (WHERE room = $1), count(*) FILTER (WHERE room <> $1
			AND player NOT IN (SELECT player FROM entrants WHERE room = $1))
		FROM entrants WHERE room IN (SELECT code FROM rooms WHERE code = $1 OR rematch = $1 AND rematch <> '')
		AND NOT removed AND `+seated("$2", "$3"), code, node, tx.now.Add(-nodeTimeout))
	return joined, undecided
}
