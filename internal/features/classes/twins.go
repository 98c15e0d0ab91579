package classes

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

// TwinIDs has, by the number of their seat in a room, the ids of the pupils who share a name with a classmate.
// It is empty for all but the class's teachers and the admins. A room's view has no ids, since pupils share it.
func TwinIDs(s *arena.Session, room *rooms.Room) (ids map[int]string, err error) {
	if room.Class == "" {
		return nil, nil
	}
	core := arena.CoreOf(s)
	err = core.Read(func(tx *store.Tx, reader int64) error {
		ids = map[int]string{}
		if player, _ := tx.Player(reader); !teaches(core, player, room.Class) {
			return nil
		}
		pupils, bearers := map[int64]store.Pupil{}, map[string]int{}
		for _, p := range tx.Pupils(room.Class) {
			pupils[p.Player] = p
			bearers[names.PupilKey(p.Name)]++
		}
		for _, e := range tx.Entrants(room.Code) {
			if p := pupils[e.Player]; bearers[names.PupilKey(p.Name)] > 1 {
				ids[e.Number] = p.ID
			}
		}
		return nil
	})
	return ids, err
}
