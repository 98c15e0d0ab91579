package store

// A changed entrant is stamped with the room's version, so that readers fetch
// that row alone. A deletion leaves no stamp, and neither does a node of version
// 1, so the room notes the span of roster versions in which no stamp is missing.

// StampEntrant notes that a player's seat is all that has changed in the roster
// from room.RosterVersion to room.Version.
func (tx *Tx) StampEntrant(room Room, player int64) {
	tx.exec(`UPDATE entrants SET room_version = $3 WHERE room = $1 AND player = $2`, room.Code, player, room.Version)
	tx.exec(`UPDATE rooms SET stamped_from = CASE WHEN stamped_to = $2 THEN stamped_from ELSE $2 END, stamped_to = $3 WHERE code = $1`,
		room.Code, room.RosterVersion, room.Version)
}

// DropStamps notes a change to the roster that no stamp shows.
func (tx *Tx) DropStamps(room string) {
	tx.exec(`UPDATE rooms SET stamped_to = -1 WHERE code = $1`, room)
}

// StampedSince reports whether every change to the roster after a version has its stamp.
func (tx *Tx) StampedSince(room string, version int64) bool {
	return tx.exists(`SELECT 1 FROM rooms WHERE code = $1 AND stamped_from <= $2 AND stamped_to = roster_version`, room, version)
}

// EntrantsSince lists, by seat, the entrants stamped after a version; all for -1.
func (tx *Tx) EntrantsSince(room string, version int64) []Entrant {
	return all(tx, (*Entrant).fields, selectEntrant+`WHERE room = $1 AND room_version > $2 ORDER BY seat`, room, version)
}
