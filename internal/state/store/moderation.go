package store

import (
	"strings"
	"time"
)

// GameRef names a game, and its room if it has one.
type GameRef struct{ ID, Room string }

const selectFinishedRefs = `SELECT id, room FROM games WHERE player = $1 AND outcome <> 'playing' `

// GamesToVoid lists the games that a player had finished by a time, and that are not voided.
func (tx *Tx) GamesToVoid(player int64, by time.Time) []GameRef {
	return all[GameRef](tx, selectFinishedRefs+`AND NOT voided AND played_at <= $2`, player, by)
}

// GamesToUnvoid lists the games that were voided as a player's, whoever has them now.
func (tx *Tx) GamesToUnvoid(player int64) []GameRef {
	return all[GameRef](tx,
		selectFinishedRefs+`AND voided AND NOT EXISTS (SELECT 1 FROM moved_voids WHERE game = id)
		UNION ALL SELECT id, room FROM moved_voids JOIN games ON id = game WHERE moved_voids.player = $1`, player)
}

// SetVoided voids a game or undoes that, and returns 1 if that was a change.
func (tx *Tx) SetVoided(id string, voided bool, roomVersion int64) int {
	if !voided && roomVersion != 0 {
		tx.exec(`DELETE FROM moved_voids WHERE game = $1`, id)
	}
	return int(tx.exec(`UPDATE games SET voided = $2, room_version = $3 WHERE id = $1 AND voided <> $2`,
		id, voided, roomVersion))
}

// movedVoid is a voided game that has changed hands, and whose void it was.
type movedVoid struct {
	Game   string
	Player int64
}

func (im *importer) checkMovedVoid(m movedVoid) {
	if im.player(m.Player); im.shaped("game", m.Game, gameIDShape) {
		g, _ := im.tx.Game(m.Game)
		im.require(g.Voided && g.Room != "" && g.Player != m.Player,
			"game %s must be on an earlier line, voided, in a room and another player's", m.Game)
	}
}

// RetireName keeps anyone from taking an account's name again.
func (tx *Tx) RetireName(name string) {
	tx.insert("retired_names", &retiredName{tx.ensureHashKey().retiredName(name)}, orSkip)
}

// RestoreName undoes RetireName.
func (tx *Tx) RestoreName(name string) {
	tx.exec(`DELETE FROM retired_names WHERE name = $1`, tx.HashKey().retiredName(name))
}

// NameRetired reports whether an admin has taken a name out of use.
func (tx *Tx) NameRetired(name string) bool {
	key := tx.HashKey()
	return key != "" && tx.exists(`SELECT 1 FROM retired_names WHERE name = $1`, key.retiredName(name))
}

type retiredName struct{ Name string }

func (im *importer) checkRetiredName(r retiredName) {
	im.hashed("name", r.Name, nameShape)
	im.require(r.Name == strings.ToLower(r.Name), "name %q must be in lower case", r.Name)
}

// Footprint counts what erasing a player would delete.
type Footprint struct {
	Player             int64
	Name               string
	Keys, Games, Seats int // Games are outside rooms
	RoomGames          int
	OpenRooms          int // the open rooms that the player hosts
}

// selectFootprint takes the time as $2.
const selectFootprint = `SELECT id, name, (SELECT count(*) FROM player_keys WHERE player = players.id),
	(SELECT count(*) FROM games WHERE player = players.id AND room = ''), (SELECT count(*) FROM entrants
	WHERE player = players.id),
	(SELECT count(*) FROM games WHERE player = players.id AND room <> ''),
	(SELECT count(*) FROM rooms WHERE host = players.id AND ended_at = 0 AND expires_at > $2) FROM players `

// Footprints finds one player's footprint.
func (tx *Tx) Footprints(player int64) []Footprint {
	return all[Footprint](tx, selectFootprint+`WHERE id = $1`, player, tx.now)
}

// NewGuestFootprints lists the footprints of the guests who were stored since a time, oldest first.
func (tx *Tx) NewGuestFootprints(since time.Time) []Footprint {
	return all[Footprint](tx, selectFootprint+`WHERE guest AND created_at >= $1 ORDER BY created_at, id`, since, tx.now)
}

// UnendedRooms lists the rooms that are not over, newest first, but for duels with the computer.
func (tx *Tx) UnendedRooms(limit int) []RoomSummary {
	return all[RoomSummary](tx, selectSummary+`WHERE ended_at = 0 AND expires_at > $2 AND `+notComputerDuel+`
		ORDER BY created_at DESC, code LIMIT $3`, 0, tx.now, limit)
}

// Alias is a name that a player has: the account's own, one in a room, or one in a class.
type Alias struct {
	Account     string
	Name        string
	Room, Class string // at most one is set
}

// EachAlias visits the accounts, then the pupils, then the seats that have a name of their own.
// The caller matches them, since neither engine folds every script in the same way.
func (tx *Tx) EachAlias(visit func(Alias)) {
	for _, query := range []string{
		`SELECT name, name, '', '' FROM players WHERE name NOT LIKE '` + erasedMark + `%' ORDER BY id`,
		`SELECT players.name, pupils.name, '', class FROM pupils JOIN players ON id = player ORDER BY class, number`,
		`SELECT players.name, entrants.name, room, '' FROM entrants JOIN players ON id = player
			WHERE entrants.name NOT IN ('', players.name) AND room` + notBeingDeleted + `ORDER BY joined_at DESC,
			room, seat`,
	} {
		each(tx, visit, query)
	}
}
