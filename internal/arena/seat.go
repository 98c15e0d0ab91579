package arena

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

var errSeatTaken = problem.New(problem.TakenOver, "the host released your seat, "+
	"and someone has taken it with the seat code; if that was not you, tell the host")

// Seat is a session's place in a room: an entrant's, the host's or a
// spectator's. Changed fires when its View may have changed.
type Seat struct {
	session *Session
	room    *liveRoom
	player  int64 // 0 for a spectator who is not stored
	host    bool
	claim   int64 // on the entrant's place; 0 for one who does not play
	number  int   // of that place

	formerName string // if this connection changed the name as it joined

	// These are for an entrant who plays alone.
	ownRound atomic.Int32
	retakes  int        // the entrant's, when the seat was taken
	news     rooms.News // at the last wake; guarded by the room's lock

	mu     sync.Mutex
	seen   position
	passed bool // gave up before any guess, which stored nothing
	// failed is the last move, if its write failed and may yet have committed.
	// A room reloads by itself, so a retry can find that move already in view.
	failed move
}

// SeatView is a room as one person may see it.
type SeatView struct {
	Room    *rooms.Room
	Host    bool        // may Start, Remove and End
	Entrant bool        // plays, in this round or from the next
	You     int         // own place in Room.Players, or -1
	Game    *views.Game // own game in the round; nil if not in it
	Err     error       // TakenOver, Removed or SignedOut once the seat is lost
}

// Secret is the viewer's in the round, shared or their own; "" while they may not see it.
func (v SeatView) Secret() game.Code {
	if v.Game == nil {
		return v.Room.Secret
	}
	return cmp.Or(v.Room.Secret, v.Game.Secret)
}

func (s *Session) takeSeat(seat *Seat) *Seat {
	seat.session = s
	room := seat.room
	state := room.state.Load()
	e, _ := state.Entrant(seat.player)
	seat.retakes = e.Retakes
	seat.ownRound.Store(int32(state.OwnRound(seat.player)))
	room.mu.Lock()
	room.seats[seat] = struct{}{}
	room.mu.Unlock()
	room.countSeat(seat, 1)
	s.setSeat(seat)
	seat.Acknowledge(seat.View())
	return seat
}

// Close leaves the room. An entrant keeps the place, and gets it back with Join.
func (seat *Seat) Close() {
	if seat.session.seat.CompareAndSwap(seat, nil) {
		seat.session.arena.roster.SetRoom(seat.session, "")
		seat.vacate()
	}
}

func (seat *Seat) vacate() {
	room := seat.room
	defer room.release()
	room.mu.Lock()
	delete(room.seats, seat)
	room.mu.Unlock()
	room.countSeat(seat, -1)
	hostLeft := seat.host && !room.seated().Host && room.state.Load().NeedsHost()
	// A host who is cut off by a restart keeps the lease, and so has time to return.
	if !hostLeft && !seat.entrant() || problem.CodeOf(context.Cause(seat.session.ctx)) == problem.Shutdown {
		return
	}
	var rematch string
	err := room.arena.db.Update(func(t *transaction.Tx) { // failing that, the lease runs out
		rematch = room.arena.writer.Leave(t, room.code, seat.player, seat.claim, hostLeft)
	})
	if err == nil && rematch != "" {
		_ = room.arena.applyDue(rematch) // logged, and its host can still start it
	}
}

func (seat *Seat) entrant() bool { return seat.claim > 0 }

// View returns the room as it stands.
func (seat *Seat) View() SeatView {
	state := seat.room.state.Load()
	view := seat.viewAt(state, seat.round(state))
	seat.mu.Lock()
	defer seat.mu.Unlock()
	if seat.passed && view.Game != nil && view.Game.Outcome == game.Playing {
		view.Game.Outcome = game.Quit
	}
	return view
}

// Acknowledge notes that the player has been shown a view. The next Guess is for
// its round and turn, so it cannot land on a board that the player has not seen.
func (seat *Seat) Acknowledge(view SeatView) {
	seat.mu.Lock()
	defer seat.mu.Unlock()
	seat.seen = position{round: view.Room.Round}
	if view.Game != nil {
		seat.seen.rows = len(view.Game.Rows)
	}
}

// Past returns the room as it stood at the end of an earlier round. Wakes are
// merged, so a round can begin before the end of the last one was seen.
func (seat *Seat) Past(round int) SeatView {
	state := seat.room.state.Load()
	return seat.viewAt(state, max(0, min(round, seat.round(state))))
}

func (seat *Seat) viewAt(state *rooms.State, round int) SeatView {
	var room *rooms.Room
	if seat.playsAlone(state) {
		room = state.OwnView(seat.player, round)
	} else {
		room = seat.session.standings(state, seat.player, round, true)
	}
	view := SeatView{Room: room, Host: seat.host, Entrant: seat.entrant(), You: room.Place(seat.player)}
	if !seat.entrant() {
		return view
	}
	switch e, found := state.Entrant(seat.player); {
	case !found && seat.takenByAnother(state):
		view.Err = errSeatTaken
	case e.Name == "" || seat.session.playerID() != seat.player:
		view.Err = ErrSignedOut
	case e.Removed:
		view.Err = rooms.ErrRemoved
	case e.Retakes > seat.retakes:
		view.Err = errRetake
	case e.Claim > seat.claim:
		view.Err = errTakenOver
	}
	view.Game = state.Game(seat.player, round, seat.session.visitor.Bot)
	return view
}

// takenByAnother tells a released seat that was taken from one that was erased.
func (seat *Seat) takenByAnother(state *rooms.State) bool {
	return slices.ContainsFunc(state.Entrants(),
		func(e store.Entrant) bool { return e.Number == seat.number && e.Claim > seat.claim })
}

// idleFor is how long the seat has had nothing to wait for: since its round began, or its room ended.
func (seat *Seat) idleFor() time.Duration {
	state := seat.room.state.Load()
	if state.Ended() {
		return seat.session.Now().Sub(state.Room.EndedAt)
	}
	canMove := !seat.host
	if !seat.playsAlone(state) {
		g := seat.viewAt(state, state.Round.Number).Game
		canMove = g != nil && g.Outcome == game.Playing
	}
	if canMove {
		return seat.session.Now().Sub(state.Round.StartedAt)
	}
	return 0
}

// Guess plays a guess, as typed, in the round last acknowledged. Its errors
// are those of [Play.Guess], and Removed, and Refused when there is no round to
// guess in.
func (seat *Seat) Guess(text string) error {
	return seat.session.guess(seat, seat.room.state.Load().Room.Rules, text)
}

// Quit gives up the round. The entrant stays in the room for the next.
func (seat *Seat) Quit() error { return seat.session.commit(seat, giveUp) }

func (seat *Seat) newMove(guess game.Code) (move, error) {
	if !seat.entrant() {
		return move{}, refused("you are only looking on")
	}
	seat.mu.Lock()
	defer seat.mu.Unlock()
	m := move{guess: guess, seen: seat.seen}
	if seat.failed.guess == guess && seat.failed.seen.round == m.seen.round && guess != giveUp {
		m.seen = seat.failed.seen
	}
	m.expected = seat.room.state.Load().Stored(seat.player, m.seen.round)
	return m, nil
}

func (seat *Seat) writeMove(m move) (result moveResult, err error) {
	seat.mu.Lock()
	inRoom := rooms.MoveRequest{
		Round: m.seen.round, Rows: m.seen.rows, GiveUp: m.guess == giveUp, Bot: seat.session.visitor.Bot,
		Passed: seat.passed, Secret: m.expected.Secret,
	}
	seat.mu.Unlock()
	err = seat.write(seat.session.writeMove, func(r *rooms.Tx) (err error) {
		e, seated := r.Entrant(r.Room.Code, seat.player)
		switch {
		case !seated:
			return errSeatTaken
		case e.Removed:
			return rooms.ErrRemoved
		case e.Retakes > seat.retakes:
			return errRetake
		case e.Claim != seat.claim:
			return errTakenOver
		}
		passed, err := r.Move(e, inRoom, func(stored store.Game) (_ store.Game, err error) {
			result, err = seat.session.applyMove(r.Tx, m, stored)
			return result.game, err
		})
		result.passed = passed
		return err
	})
	return result, err
}

func (seat *Seat) noteMove(m move, result moveResult, err error) {
	seat.mu.Lock()
	defer seat.mu.Unlock()
	seat.failed = move{}
	switch problem.CodeOf(err) {
	case problem.Unavailable:
		seat.failed = m
	case "":
		seat.passed = seat.passed || result.passed
		if m.guess != giveUp && result.refusal == nil {
			seat.seen.rows = m.seen.rows + 1
		}
	}
}

// write changes the room as the seat's player.
func (seat *Seat) write(write writeFunc, fn func(*rooms.Tx) error) error {
	return seat.room.write(write, func(r *rooms.Tx) error {
		if r.Actor.ID != seat.player {
			return ErrSignedOut
		}
		return fn(r)
	})
}

// write changes the room through a session's write. When it returns nil, this
// node's copy has the change.
func (r *liveRoom) write(write writeFunc, fn func(*rooms.Tx) error) error {
	var version int64
	err := write(func(t *transaction.Tx) (err error) {
		version, err = r.arena.writer.Change(t, r.code, fn)
		return err
	})
	if err == nil && r.reload(version) != nil {
		return problem.New(problem.Unavailable,
			"that was saved, but the server cannot read its database right now; it will show in a moment")
	}
	return err
}
