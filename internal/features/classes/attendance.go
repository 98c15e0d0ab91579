package classes

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

// Attendance is what a teacher needs beside the standings of a class's room. Those list only the
// pupils who came, and have no ids, since pupils see them too.
type Attendance struct {
	Absent []Pupil // those without a seat, in the order of adding

	seated  map[int]Pupil    // by the seat's number
	twinIDs map[int64]string // by player, for those who share a name with a classmate
}

// AttendanceIn is empty for all but the teachers of the room's class, and the admins.
func AttendanceIn(s *arena.Session, room *rooms.Room) (a Attendance, err error) {
	if room.Class == "" {
		return a, nil
	}
	err = readAsPlayer(s, func(tx *store.Tx, reader store.Player) error {
		if !teaches(s, reader, room.Class) {
			return nil
		}
		a = Attendance{seated: map[int]Pupil{}, twinIDs: map[int64]string{}}
		seats, lastCalled := map[int64]int{}, map[string]Pupil{}
		for _, e := range tx.Entrants(room.Code) {
			seats[e.Player] = e.Number
		}
		for _, p := range tx.Pupils(room.Class) {
			name := names.PupilKey(p.Name)
			if twin, found := lastCalled[name]; found {
				a.twinIDs[p.Player], a.twinIDs[twin.Player] = p.ID, twin.ID
			}
			lastCalled[name] = p
			if seat, came := seats[p.Player]; came {
				a.seated[seat] = p
			} else {
				a.Absent = append(a.Absent, p)
			}
		}
		return nil
	})
	return a, err
}

// TwinID is the id of a pupil who shares a name with a classmate, and "" for any other.
func (a Attendance) TwinID(p Pupil) string { return a.twinIDs[p.Player] }

// TwinIDAt is TwinID for the pupil in a seat.
func (a Attendance) TwinIDAt(seat int) string { return a.TwinID(a.seated[seat]) }
