package arena

import (
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// latest is a version that no copy of a room has reached, so asking for it always reads the store.
const latest = math.MaxInt64

// liveRooms holds the rooms that someone on this node is looking at.
type liveRooms struct {
	mu   sync.Mutex
	open map[string]*liveRoom
}

// liveRoom is this node's copy of a room, and the seats that it wakes.
type liveRoom struct {
	arena           *Arena
	code            string
	users           int // guarded by the lock of liveRooms
	state           atomic.Pointer[rooms.State]
	hosts, entrants atomic.Int32
	loading         sync.Mutex
	playingComputer sync.Mutex // held while the computer's next game is worked out

	mu      sync.Mutex
	seats   map[*Seat]struct{}
	alarm   clockwork.Timer
	alarmAt time.Time
	backoff wake.Backoff // of the alarm
	closed  bool
	turns   seatTurns
}

func (r *liveRooms) find(code string) *liveRoom {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.open[code]
}

// copyOf returns the node's copy of a room, or nil, and who is seated in it here.
func (r *liveRooms) copyOf(code string) (*rooms.State, rooms.Seated) {
	if live := r.find(code); live != nil {
		return live.state.Load(), live.seated()
	}
	return nil, rooms.Seated{}
}

func (r *liveRooms) all() []*liveRoom {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.open))
}

// acquireRoom returns a copy of a room, at a version or later, and applies what is
// due in it. The caller must release it.
func (a *Arena) acquireRoom(code string, version int64) (*liveRoom, error) {
	a.rooms.mu.Lock()
	live := a.rooms.open[code]
	if live == nil {
		live = &liveRoom{arena: a, code: code, seats: map[*Seat]struct{}{}}
		a.rooms.open[code] = live
	}
	live.users++
	a.rooms.mu.Unlock()

	err := live.reload(version)
	if err == nil {
		if due := live.state.Load().Due(rooms.Seated{}); !due.IsZero() && !a.store.Now().Before(due) {
			err = a.applyDue(code)
		}
	}
	if err != nil {
		live.release()
		return nil, err
	}
	return live, nil
}

func (r *liveRoom) release() {
	all := &r.arena.rooms
	all.mu.Lock()
	defer all.mu.Unlock()
	r.users--
	if r.users > 0 {
		return
	}
	delete(all.open, r.code)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	if r.alarm != nil {
		r.alarm.Stop()
	}
}

func (r *liveRoom) seated() rooms.Seated {
	return rooms.Seated{Host: r.hosts.Load() > 0, Entrant: r.entrants.Load() > 0}
}

// countSeat notes a seat's arrival or, with -1, its end.
func (r *liveRoom) countSeat(seat *Seat, by int32) {
	if seat.host {
		r.hosts.Add(by)
	}
	if seat.entrant() {
		r.entrants.Add(by)
	}
	r.loading.Lock()
	defer r.loading.Unlock()
	r.setAlarm(r.state.Load().Due(r.seated()))
}

// reload brings the copy up to a version or beyond. Writers that arrive while
// it reads usually find their own version loaded too.
func (r *liveRoom) reload(version int64) error {
	r.loading.Lock()
	defer r.loading.Unlock()
	last := r.state.Load()
	if last != nil && last.Room.Version >= version {
		return nil
	}
	var next *rooms.State
	err := r.arena.db.Read(func(tx *store.Tx) error {
		next = rooms.Read(tx, r.code, r.arena.store.Node(), last)
		// Those queries share no snapshot, so a room whose deletion began meanwhile may lack games.
		if last == nil || next.Ended() || next.Room.Code == "" {
			if _, found := tx.Room(r.code); !found {
				return rooms.GoneError(r.code)
			}
		}
		return nil
	})
	if last != nil && problem.CodeOf(err) == problem.NotFound {
		r.setAlarm(time.Time{})
		return nil // those who are still seated keep the whole copy that they have
	}
	if err != nil {
		return err
	}
	r.setAlarm(next.Due(r.seated()))
	r.state.Store(next)
	r.wake()
	return nil
}

// applyDue applies whatever has fallen due.
func (a *Arena) applyDue(code string) error {
	return a.db.Update(func(t *transaction.Tx) { a.writer.ApplyDue(t, code) })
}

func (r *liveRoom) setAlarm(at time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || at.Equal(r.alarmAt) {
		return
	}
	if r.alarm != nil {
		r.alarm.Stop()
	}
	r.alarmAt = at
	if !at.IsZero() {
		r.alarm = r.arena.store.At(at, r.onAlarm)
	}
}

func (r *liveRoom) onAlarm() {
	r.setAlarm(time.Time{}) // so that the same time can be set again
	err := transaction.ErrUnavailable
	defer func() { // deferred, so that a panic does not stop the room's clock
		r.mu.Lock()
		pause := r.backoff.Next(err)
		r.mu.Unlock()
		if err != nil {
			r.setAlarm(r.arena.store.Now().Add(pause))
		}
	}()
	r.loading.Lock() // a reload sets the alarm before it stores the state
	state := r.state.Load()
	r.loading.Unlock()
	if entrant := r.anyEntrant(); entrant != nil && state.AwaitsComputer(r.arena.store.Now()) {
		err = r.startComputerRound(entrant, state.Room)
		return
	}
	err = r.arena.applyDue(r.code)
}

// anyEntrant is nil if none is seated on this node.
func (r *liveRoom) anyEntrant() *Seat {
	r.mu.Lock()
	defer r.mu.Unlock()
	for seat := range r.seats {
		if seat.entrant() {
			return seat
		}
	}
	return nil
}

// recountSeats is for when a node has died, with people who count as seated, and
// whom a rematch may await.
func (a *Arena) recountSeats() {
	a.waiting.Wake()
	for _, room := range a.rooms.all() {
		if state := room.state.Load(); state != nil && !state.Ended() {
			// A failure is logged, and a rematch's host can still start it.
			_ = a.db.Update(func(t *transaction.Tx) { a.writer.RecountSeats(t, room.code) })
		}
	}
}
