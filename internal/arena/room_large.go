package arena

import (
	"slices"
	"sync"

	"codebreaker/internal/state/store"
)

const (
	// largeRoomVersion is the version from which a room is slow to read whole. Every write
	// raises a room's version, so this is about a hundred games.
	largeRoomVersion = 500
	mostKeptRooms    = 16
)

// keptRooms holds the copies of the large rooms that were used last, until the next sweep.
// Pupils come to their homework one by one, and each would otherwise read everyone's games.
type keptRooms struct {
	mu    sync.Mutex
	rooms []*liveRoom // acquired; the latest last
}

// keepLargeRoom makes sure that this node has a copy of the room. Reading a new one waits for the session's turn.
func (s *Session) keepLargeRoom(room store.Room) (err error) {
	keep := func() {
		var live *liveRoom
		if live, err = s.arena.acquireRoom(room.Code, room.Version); err == nil {
			s.arena.largeRooms.add(live)
		}
	}
	if state, _ := s.arena.rooms.copyOf(room.Code); state != nil {
		keep()
	} else if stopped := s.InTurn(keep); stopped != nil {
		return stopped
	}
	return err
}

// add takes over the release of a room. It replaces the same room, or else the oldest if there is no space.
func (k *keptRooms) add(room *liveRoom) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if i := slices.Index(k.rooms, room); i >= 0 || len(k.rooms) == mostKeptRooms {
		i = max(i, 0)
		k.rooms[i].release()
		k.rooms = slices.Delete(k.rooms, i, i+1)
	}
	k.rooms = append(k.rooms, room)
}

func (k *keptRooms) releaseAll() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, room := range k.rooms {
		room.release()
	}
	k.rooms = nil
}
