package classes

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

// Absent has the pupils who have no seat in a room of their class, in the order of adding.
// It is empty for all but the class's teachers and the admins.
func Absent(s *arena.Session, room *rooms.Room) (absent []Pupil, err error) {
	pupils, seats, err := seatsOfPupils(s, room)
	for _, p := range pupils {
		if _, seated := seats[p.Player]; !seated {
			absent = append(absent, pupilOf(p))
		}
	}
	return absent, err
}

// TwinIDs has, by the number of their seat in a room, the ids of the pupils who share a name with a classmate.
// It is empty for all but the class's teachers and the admins. A room's view has no ids, since pupils share it.
func TwinIDs(s *arena.Session, room *rooms.Room) (map[int]string, error) {
	pupils, seats, err := seatsOfPupils(s, room)
	ids, namesakes := map[int]string{}, map[string]int{}
	for _, p := range pupils {
		namesakes[names.PupilKey(p.Name)]++
	}
	for _, p := range pupils {
		if seat, seated := seats[p.Player]; seated && namesakes[names.PupilKey(p.Name)] > 1 {
			ids[seat] = p.ID
		}
	}
	return ids, err
}

// seatsOfPupils reads the pupils of a room's class and each player's seat, if the reader teaches that class.
func seatsOfPupils(s *arena.Session, room *rooms.Room) (pupils []store.Pupil, seats map[int64]int, err error) {
	if room.Class == "" {
		return nil, nil, nil
	}
	err = readAsPlayer(s, func(tx *store.Tx, reader store.Player) error {
		if teaches(s, reader, room.Class) {
			pupils, seats = tx.Pupils(room.Class), map[int64]int{}
			for _, e := range tx.Entrants(room.Code) {
				seats[e.Player] = e.Number
			}
		}
		return nil
	})
	return pupils, seats, err
}
