package arena

import (
	"cmp"
	"slices"
	"strconv"

	"codebreaker/internal/codes"
	"codebreaker/internal/names"
	"codebreaker/internal/problem"
	"codebreaker/internal/rooms"
	"codebreaker/internal/store"
	"codebreaker/internal/typed"
)

var errRemoved = problem.New(problem.Removed, "the host has removed you from this room")

// findRoom is the one way to try a room code, so all tries are counted. The
// caller must release the room.
func (s *Session) findRoom(code string) (*liveRoom, error) {
	code = codes.TidyRoom(code)
	var room store.Room
	err := s.read(func(tx *store.Tx, player int64) error {
		found := false
		if names.IsASCII(code) {
			room, found = tx.Room(code)
		}
		if found && player != 0 {
			// A neighbor's typing errors must not keep a member from coming back.
			if _, member := tx.Entrant(code, player); member || room.Host == player {
				return nil
			}
		}
		if err := s.attempt(s.arena.allowances.roomCodes, found); err != nil || found {
			return err
		}
		return problem.New(problem.NotFound, "there is no room %s; a room code has %d letters and digits", typed.QuoteUpTo(code, 20), codes.RoomLength)
	})
	if err != nil {
		return nil, err
	}
	return s.arena.acquireRoom(room)
}

// Results returns a room as it stands.
func (s *Session) Results(code string) (*rooms.Room, error) {
	room, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	defer room.release()
	state := room.state.Load()
	if state.Phase() == rooms.Expired {
		return nil, state.EndedError()
	}
	return state.View(s.who().player.ID, state.Round.Number, false), nil
}

// Watch seats the session as a spectator. It stores nothing.
func (s *Session) Watch(code string) (*Seat, error) {
	room, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	if state := room.state.Load(); state.Phase() == rooms.Expired {
		room.release()
		return nil, state.EndedError()
	}
	return s.takeSeat(&Seat{room: room, player: s.who().player.ID}), nil
}

// Join seats the session as an entrant, or as the host if it is. Someone who
// has joined before gets the same place back and takes it over. name holds in
// this room only; "" keeps the last one, or takes the player's own.
func (s *Session) Join(code, name string) (*Seat, error) {
	name, err := names.InRoom(name)
	if err != nil {
		return nil, err
	}
	room, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	seat := &Seat{room: room}
	err = room.write(s, func(r *roomTxn) error {
		if err := s.enroll(r.txn); err != nil {
			return err
		}
		seat.player, seat.host, seat.claim = r.player.ID, r.player.ID == r.Room.Host, 0
		if seat.host {
			r.Room.HostUntil = r.Now().Add(rooms.HostLease)
		}
		if r.Phase() == rooms.Expired {
			return r.EndedError()
		}
		if seat.host && !r.Room.HostPlays {
			return nil
		}
		entrant, err := r.admit(name, s.visitor.Key)
		seat.claim = entrant.Claim
		return err
	})
	if err != nil {
		room.release()
		return nil, err
	}
	return s.takeSeat(seat), nil
}

func present(entrants []store.Entrant) []store.Entrant {
	return slices.DeleteFunc(slices.Clone(entrants), func(e store.Entrant) bool { return e.Removed })
}

// admit gives the acting player a seat, or the seat back. key is the one that
// signed the connection.
func (r *roomTxn) admit(name, key string) (store.Entrant, error) {
	everyone := r.Entrants(r.Room.Code)
	others := slices.DeleteFunc(present(everyone), func(e store.Entrant) bool { return e.Player == r.player.ID })
	e, returning := r.Entrant(r.Room.Code, r.player.ID)
	if e.Removed {
		return e, errRemoved
	}
	if !returning {
		if err := cmp.Or(r.EndedError(), r.checkKey(key), r.checkSpace(len(others))); err != nil {
			return e, err
		}
		e = store.Entrant{Room: r.Room.Code, Player: r.player.ID, Number: 1, FirstRound: 1, JoinedAt: r.Now()}
		if len(everyone) > 0 {
			e.Number = everyone[len(everyone)-1].Number + 1
		}
		if r.Room.Kind.Traits().SharedClock {
			// With no round to wait for, a latecomer plays in the time that is left.
			e.FirstRound = min(r.Round.Number+1, r.Room.Rounds)
		}
	}
	if !returning || name != "" && !r.Ended() {
		var err error
		if e.Name, err = r.claimName(name, others); err != nil {
			return e, err
		}
	}
	e.Claim++
	e.Node = r.arena.store.Node()
	r.putEntrant(e)
	r.startRematchIfReady()
	return e, nil
}

// claimName returns the acting player's name in the room: the one asked for,
// or else the account's. Whoever has borrowed an account's name gives it up.
func (r *roomTxn) claimName(asked string, others []store.Entrant) (string, error) {
	if err := codes.CheckName(asked, r.CodeInUse); err != nil {
		return "", err
	}
	holder := func(name string) int {
		wanted := names.LookOf(name)
		return slices.IndexFunc(others, func(other store.Entrant) bool { return wanted.Like(names.LookOf(other.Name)) })
	}
	numbered := func(name string) string {
		for n := 2; ; n++ {
			if next := name + " " + strconv.Itoa(n); holder(next) < 0 {
				return next
			}
		}
	}
	name := cmp.Or(asked, r.player.Name)
	switch at := holder(name); {
	case at < 0:
	case name == r.player.Name && !r.player.Guest && !others[at].OwnName:
		others[at].Name = numbered(others[at].Name)
		r.putEntrant(others[at])
	case asked == "":
		name = numbered(name)
	default:
		return "", problem.New(problem.NameTaken, "someone in this room has that name, or one that looks like it; add an initial, "+
			"or if it is you, come back with the same key or with --as and your sign-in code")
	}
	return name, nil
}

// checkKey refuses a newcomer whose key has been here as another player.
func (r *roomTxn) checkKey(key string) error {
	earlier, spent := r.SpentKey(r.Room.Code, key, r.player.ID)
	if owner := r.KeyOwner(key); owner != 0 && owner != r.player.ID { // signed in with a code
		e, entered := r.Entrant(r.Room.Code, owner)
		earlier.Removed = earlier.Removed || e.Removed
		spent = spent || r.IsSetter(owner) || entered && r.Room.Kind.Traits().RevealsOnFinish
	}
	switch {
	case earlier.Removed:
		return errRemoved
	case spent:
		return refused("this key has had its one try in room %s, as another player; watch %[1]s looks on", r.Room.Code)
	}
	return nil
}

func (r *roomTxn) checkSpace(entrants int) error {
	if limit := r.arena.config.Limits.RoomPlayers; entrants >= limit {
		r.arena.meter.Refused("room_full")
		return problem.New(problem.RoomFull, "room %s is full, with %d players; watch %s looks on", r.Room.Code, limit, r.Room.Code)
	}
	return nil
}
