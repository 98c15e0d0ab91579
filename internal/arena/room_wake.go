package arena

import (
	"maps"
	"slices"
	"time"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/wake"
)

const (
	// redrawTime is what a room allows for each seat that it wakes. A move in a quiet
	// room goes out to all at once. In a busy one the seats take turns, so that no
	// guess waits behind hundreds of redraws.
	redrawTime   = 250 * time.Microsecond
	seatsPerTurn = 4
)

// seatTurns is a room's progress in waking its seats. The room's lock guards it.
type seatTurns struct {
	quietFrom time.Time
	round     int // with phase, as all were last told at once
	phase     rooms.Phase

	running bool
	waiting []*Seat
	again   bool // there has been news since waiting was filled
}

func (r *liveRoom) wake() {
	r.mu.Lock()
	defer r.mu.Unlock()
	t, state, now := &r.turns, r.state.Load(), time.Now()
	// Nobody may see a round begin later than an opponent does.
	if !t.running && !now.Before(t.quietFrom) || t.round != state.Round.Number || t.phase != state.Phase() {
		t.quietFrom = now.Add(redrawTime * time.Duration(len(r.seats)))
		t.round, t.phase = state.Round.Number, state.Phase()
		t.waiting, t.again = nil, false
		for seat := range r.seats {
			seat.wake(state)
		}
		return
	}
	t.again = true
	if !t.running {
		t.running = true
		go wake.Guard(r.arena.log, "waking a room", r.wakeInTurn)
	}
}

func (r *liveRoom) wakeInTurn() {
	turns := time.NewTicker(seatsPerTurn * redrawTime)
	defer turns.Stop()
	for r.wakeNext() {
		wake.NextTurn(turns)
	}
}

// wakeNext reports whether there was anyone left.
func (r *liveRoom) wakeNext() (running bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := &r.turns
	defer func() { t.running = running }() // deferred, so that a panic does not end all wakes
	if len(t.waiting) == 0 && t.again {
		t.waiting, t.again = slices.Collect(maps.Keys(r.seats)), false
	}
	next := t.waiting[:min(len(t.waiting), seatsPerTurn)]
	t.waiting = t.waiting[len(next):]
	for _, seat := range next {
		seat.wake(r.state.Load())
	}
	return len(next) > 0
}

func (seat *Seat) wake(state *rooms.State) {
	if seat.hasNews(state) {
		wake.Nudge(seat.session.changed)
	}
}
