package store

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
