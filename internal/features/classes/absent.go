package classes

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

// Absent has the pupils who have no seat in a room of their class, in the order of adding.
// It is empty for all but the class's teachers and the admins.
func Absent(s *arena.Session, room *rooms.Room) (absent []Pupil, err error) {
	if room.Class == "" {
		return nil, nil
	}
	core := arena.CoreOf(s)
	err = core.Read(func(tx *store.Tx, reader int64) error {
		absent = nil
		if player, _ := tx.Player(reader); !teaches(core, player, room.Class) {
			return nil
		}
		seated := map[int64]bool{}
		for _, e := range tx.Entrants(room.Code) {
			seated[e.Player] = true
		}
		for _, p := range tx.Pupils(room.Class) {
			if !seated[p.Player] {
				absent = append(absent, pupilOf(p))
			}
		}
		return nil
	})
	return absent, err
}
