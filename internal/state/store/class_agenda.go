package store

import "time"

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
