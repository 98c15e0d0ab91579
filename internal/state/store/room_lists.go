package store

import "time"

// RoomSummary is a room as a list shows it.
type RoomSummary struct {
	Room
	// These are of the latest round, and zero before the first.
	RoundNumber                 int
	RoundDeadline, RoundEndedAt time.Time

	HostName string    // "" if it has none
	Partner  string    // an entrant who is not the reader
	Players  int       // people; without a shared clock, a host counts only after a move
	Mine     bool      // the reader hosts it or has a place in it
	OwnDueAt time.Time // the reader's, as an entrant
}

// taughtClasses takes the teacher as $1.
const taughtClasses = `SELECT teachers.class FROM teachers WHERE teachers.player = $1`

// Latest is as much of the latest round as says which phase the room is in.
func (s RoomSummary) Latest() Round {
	return Round{Number: s.RoundNumber, Deadline: s.RoundDeadline, EndedAt: s.RoundEndedAt}
}

// selectSummary takes the reader as $1.
var selectSummary = `SELECT ` + roomColumns + `,
	COALESCE((SELECT max(number) FROM rounds WHERE room = code), 0),
	COALESCE((SELECT deadline FROM rounds WHERE room = code ORDER BY number DESC LIMIT 1), 0),
	COALESCE((SELECT rounds.ended_at FROM rounds WHERE room = code ORDER BY number DESC LIMIT 1), 0),
	COALESCE((SELECT name FROM players WHERE id = host), ''),
	COALESCE((SELECT name FROM entrants WHERE room = code AND player <> $1 LIMIT 1), ''),
	(SELECT count(*) FROM entrants WHERE room = code AND NOT removed AND NOT (secret_chosen AND player = host)
		AND (shared_clock OR NOT ` + hostSeat + `
			OR EXISTS (SELECT 1 FROM games WHERE games.room = code AND games.room <> ''
			AND games.player = entrants.player))),
	host <> 0 AND host = $1 OR class <> '' AND class IN (` + taughtClasses + `)
		OR EXISTS (SELECT 1 FROM entrants WHERE room = code AND player = $1),
	COALESCE((SELECT own_due_at FROM entrants WHERE room = code AND player = $1), 0) FROM rooms `

// joinable takes the time as $2, and the size of a full room as $3.
const joinable = `listed AND ended_at = 0 AND expires_at > $2 AND NOT locked
	AND (SELECT count(*) FROM entrants WHERE room = code AND NOT removed) < $3 `

// ListedRooms lists the public rooms that a player could join, newest first.
func (tx *Tx) ListedRooms(player int64, full, limit int) []RoomSummary {
	return all[RoomSummary](tx, selectSummary+`WHERE `+joinable+`
		AND NOT EXISTS (SELECT 1 FROM entrants WHERE room = code AND player = $1 AND removed)
		ORDER BY created_at DESC, code LIMIT $4`, player, tx.now, full, limit)
}

// ListedLobbies lists the public rooms whose host is there, waiting to start
// the first round, oldest first. node is the caller's own.
func (tx *Tx) ListedLobbies(node string, full, limit int) []RoomSummary {
	return all[RoomSummary](tx,
		selectSummary+`WHERE `+joinable+` AND NOT EXISTS (SELECT 1 FROM rounds WHERE room = code)
		AND (NOT host_plays AND host_until > $2
		OR EXISTS (SELECT 1 FROM entrants WHERE room = code AND player = host AND `+
			seated("$5", "$6")+`))
		ORDER BY created_at, code LIMIT $4`, 0, tx.now, full, limit, node, tx.now.Add(-nodeTimeout))
}

// notComputerDuel keeps duels with the computer out of lists, which they would soon fill.
const notComputerDuel = `NOT (paired AND rival <> '')`

// IsComputerDuel reports whether lists of rooms leave this one out.
func (r Room) IsComputerDuel() bool { return r.Paired && r.ComputerLevel != "" }

// OwnRooms lists the latest rooms that a player hosts or has a place in, newest first.
func (tx *Tx) OwnRooms(player int64, limit int) []RoomSummary {
	return all[RoomSummary](tx, selectSummary+`WHERE code`+notBeingDeleted+`AND code IN (
			SELECT code FROM (SELECT code FROM rooms WHERE host = $1 ORDER BY created_at DESC LIMIT $2) AS hosted
			UNION SELECT code FROM rooms WHERE class <> '' AND class IN (`+taughtClasses+`)
			UNION SELECT room FROM (SELECT room FROM entrants WHERE player = $1 AND NOT removed
				AND (SELECT `+notComputerDuel+` FROM rooms WHERE code = room)
				ORDER BY joined_at DESC LIMIT $2) AS joined)
		ORDER BY created_at DESC, code LIMIT $2`, player, limit)
}

// RoomSummary finds one room, as a player's list shows it.
func (tx *Tx) RoomSummary(player int64, code string) (RoomSummary, bool) {
	return one[RoomSummary](tx, selectSummary+`WHERE code = $2 AND code`+notBeingDeleted, player, code)
}

// PupilRoom is a class's room, and how far one pupil is in it.
type PupilRoom struct {
	Room
	OwnDueAt time.Time
	Done     int // rounds finished in the latest attempt
}

// OpenClassRooms lists a class's rooms that have not ended and that a pupil may enter, newest first.
func (tx *Tx) OpenClassRooms(class string, pupil int64) []PupilRoom {
	const seat = ` FROM entrants WHERE room = code AND player = $2)`
	return all[PupilRoom](tx, `SELECT `+roomColumns+`, COALESCE((SELECT own_due_at`+seat+`, 0),
		(SELECT count(*) FROM games WHERE room = code AND room <> '' AND player = $2 AND outcome <> 'playing'
			AND retake = (SELECT retakes`+seat+`)
		FROM rooms WHERE class = $1 AND class <> '' AND ended_at = 0 AND expires_at > $3
			AND NOT COALESCE((SELECT removed`+seat+`, locked)
		ORDER BY created_at DESC, code`, class, pupil, tx.now)
}
