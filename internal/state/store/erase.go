package store

import (
	"strconv"
	"strings"
)

// erasedMark and an id are the name of a player who is kept only to hold rows
// in rooms' standings. Nobody can choose or look up such a name.
const erasedMark = "#"

func (p Player) erased() bool { return strings.HasPrefix(p.Name, erasedMark) }

func erasedName(id int64) string { return erasedMark + strconv.FormatInt(id, 10) }

// BeginErasure deletes all that names a player, ranks them or signs in as them. Games and seats
// are left to the job that it returns.
func (tx *Tx) BeginErasure(id int64) Job {
	tx.eraseMentions(id)
	tx.EndWait(id)
	for _, kind := range recordKinds {
		if kind.owner.erased {
			tx.exec(`DELETE FROM `+kind.table+kind.ownedRows(), id)
		}
	}
	tx.exec(`DELETE FROM jobs WHERE kind = $2 AND player = $1`, id, RenameJob)
	tx.UpdatePlayer(Player{ID: id, Name: erasedName(id)})
	return tx.AddJob(Job{Kind: EraseJob, Player: id})
}

// RoomsNaming lists the rooms that a player hosts or has a name in, in the order in which they must be locked.
func (tx *Tx) RoomsNaming(player int64) []string {
	return all[string](tx, `SELECT code FROM rooms WHERE host = $1
		UNION SELECT room FROM entrants WHERE player = $1 AND name <> '' ORDER BY code`, player)
}

// eraseMentions deletes a player's name and keys from the tables that have no reference to the
// player. It must run while the player still has both.
func (tx *Tx) eraseMentions(id int64) {
	tx.erased = true
	tx.DeleteAdmittedKeys("", id)
	tx.eraseBans(id)
	tx.exec(`DELETE FROM changes WHERE topic IN ('key', 'kick') AND lower(subject) IN
		(SELECT lower(fingerprint) FROM player_keys WHERE player = $1
		UNION SELECT lower(name) FROM players WHERE id = $1)`, id)
}

// GamesOutsideRooms lists some of a player's games that are not in a room.
func (tx *Tx) GamesOutsideRooms(player int64, limit int) []string {
	return all[string](tx, `SELECT id FROM games WHERE player = $1 AND room = '' LIMIT $2`, player, limit)
}

// DeleteSeatless deletes what is left of an erased player, unless it holds a seat.
func (tx *Tx) DeleteSeatless(id int64) {
	tx.exec(`DELETE FROM players WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = $1)`, id)
}

// EraseEntrant leaves a seat and its games without their name, since others'
// ranks rest on them. A host's room loses the title that the host gave it, unless a class has the room.
func (tx *Tx) EraseEntrant(room string, player int64) {
	tx.erased = true
	tx.exec(`UPDATE rooms SET title = '' WHERE code = $1 AND host = $2 AND class = ''`, room, player)
	tx.exec(`UPDATE entrants SET name = '', former_name = '', node = '', released = FALSE
		WHERE room = $1 AND player = $2`, room, player)
}

// DeleteEntrant takes a seat and its games out of a room.
func (tx *Tx) DeleteEntrant(room string, player int64) {
	tx.exec(`DELETE FROM games WHERE room = $1 AND room <> '' AND player = $2`, room, player)
	tx.exec(`DELETE FROM entrants WHERE room = $1 AND player = $2`, room, player)
}

// SpentKey is a key that cannot join a room as a newcomer.
type SpentKey struct {
	Room        string
	Fingerprint string
	Removed     bool // by the host
}

// SpendKey records that a key has been used in a room, so that it gets no second try after it leaves its player.
func (tx *Tx) SpendKey(k SpentKey) {
	k.Fingerprint = tx.ensureHashKey().spentKey(k.Room, k.Fingerprint)
	tx.insert("spent_keys", &k, orSkip)
}

// SpentKey finds this key, or one of the player's, among a room's spent ones.
func (tx *Tx) SpentKey(room, fingerprint string, player int64) (spent SpentKey, found bool) {
	key := tx.HashKey()
	if key == "" {
		return spent, false
	}
	for _, fingerprint := range tx.fingerprints(player, fingerprint) {
		removed, ok := one[bool](tx, `SELECT removed FROM spent_keys WHERE room = $1 AND fingerprint = $2`,
			room, key.spentKey(room, fingerprint))
		if ok && !spent.Removed {
			spent, found = SpentKey{Room: room, Fingerprint: fingerprint, Removed: removed}, true
		}
	}
	return spent, found
}

// PruneSpentKeys forgets the keys of rooms that are over.
func (tx *Tx) PruneSpentKeys() {
	tx.exec(`DELETE FROM spent_keys WHERE NOT EXISTS
		(SELECT 1 FROM rooms WHERE code = spent_keys.room AND ended_at = 0 AND expires_at > $1)`, tx.now)
}
