package arena

import (
	"slices"
	"strconv"

	"codebreaker/internal/problem"
	"codebreaker/internal/store"
)

var errRemoved = problem.New(problem.Removed, "the host has removed you from this room")

// findRoom is the one way to try a room code, so all tries are counted. The
// caller must release the room.
func (s *Session) findRoom(code string) (*liveRoom, error) {
	code = tidyRoomCode(code)
	var room store.Room
	err := s.read(func(tx *store.Tx, player int64) error {
		found := false
		if isASCII(code) {
			room, found = tx.Room(code)
		}
		if found && player != 0 {
			// A neighbor's typing errors must not keep a member from coming back.
			if _, member := tx.Entrant(code, player); member || room.Host == player {
				return nil
			}
		}
		if err := s.attempt(s.arena.throttles.roomCodes, found); err != nil || found {
			return err
		}
		return problem.New(problem.NotFound, "there is no room %+.20q; a room code has %d letters and digits", code, roomCodeLength)
	})
	if err != nil {
		return nil, err
	}
	return s.arena.acquireRoom(room)
}

// overError says why nobody new can join, or is nil.
func (p progress) overError() error {
	switch code := p.room.Code; {
	case p.phase() == Expired:
		return problem.New(problem.RoomExpired, "room %s has expired without being started", code)
	case p.phase() == Finished && p.room.Kind == Challenge:
		return problem.New(problem.RoomExpired, "challenge %s has expired; results %s shows how it went", code, code)
	case p.phase() == Finished:
		return problem.New(problem.RoomExpired, "race %s is over; results %s shows how it went", code, code)
	}
	return nil
}

// Results returns a room as it stands.
func (s *Session) Results(code string) (*Room, error) {
	room, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	defer room.release()
	state := room.state.Load()
	if state.phase() == Expired {
		return nil, state.overError()
	}
	return state.view(state.audienceOf(s.who().player.ID, state.round.Number)), nil
}

// Watch seats the session as a spectator. It stores nothing.
func (s *Session) Watch(code string) (*Seat, error) {
	room, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	if state := room.state.Load(); state.phase() == Expired {
		room.release()
		return nil, state.overError()
	}
	return s.takeSeat(&Seat{room: room, player: s.who().player.ID}), nil
}

// Join seats the session as an entrant, or as the host if it is. Someone who
// has joined before gets the same place back and takes it over. name holds in
// this room only; "" keeps the last one, or takes the player's own.
func (s *Session) Join(code, name string) (*Seat, error) {
	name, err := roomName(name)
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
		seat.player, seat.host, seat.claim = r.player.ID, r.player.ID == r.room.Host, 0
		if seat.host {
			r.room.HostUntil = r.Now().Add(hostLease)
		}
		if r.phase() == Expired {
			return r.overError()
		}
		if seat.host && !r.room.HostPlays {
			return nil
		}
		entrant, err := r.admit(name)
		seat.claim = entrant.Claim
		return err
	})
	if err != nil {
		room.release()
		return nil, err
	}
	return s.takeSeat(seat), nil
}

func roomName(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	return displayText("a name in a room", name, LongestRoomName)
}

func present(entrants []store.Entrant) []store.Entrant {
	return slices.DeleteFunc(slices.Clone(entrants), func(e store.Entrant) bool { return e.Removed })
}

// admit gives the acting player a place, or the place back.
func (r *roomTxn) admit(name string) (store.Entrant, error) {
	everyone := r.Entrants(r.room.Code)
	others := slices.DeleteFunc(present(everyone), func(e store.Entrant) bool { return e.Player == r.player.ID })
	e, returning := r.Entrant(r.room.Code, r.player.ID)
	if e.Removed {
		return e, errRemoved
	}
	if !returning {
		if err := r.roomForOneMore(len(others)); err != nil {
			return e, err
		}
		e = store.Entrant{Room: r.room.Code, Player: r.player.ID, Seat: 1, FirstRound: 1, JoinedAt: r.Now()}
		if len(everyone) > 0 {
			e.Seat = everyone[len(everyone)-1].Seat + 1
		}
		if r.room.Kind == Race {
			e.FirstRound = r.round.Number + 1
		}
	}

	taken := func(name string) bool {
		return slices.ContainsFunc(others, func(other store.Entrant) bool { return sameName(other.Name, name) })
	}
	switch {
	case name != "" && taken(name):
		return e, problem.New(problem.NameTaken, "someone in this room has that name; add an initial, "+
			"or if it is you, come back with the same key or with --as and your sign-in code")
	case name != "" && (!returning || r.room.EndedAt.IsZero()):
		e.Name = name
	case !returning:
		e.Name = r.player.Name
		for n := 2; taken(e.Name); n++ {
			e.Name = r.player.Name + " " + strconv.Itoa(n)
		}
	}
	e.Claim++
	r.putEntrant(e)
	if r.phase() == Gathering && r.room.StartsWith > 0 && len(others)+1 >= r.room.StartsWith {
		r.startRound(randomSecret(r.room.Rules))
	}
	return e, nil
}

func (r *roomTxn) roomForOneMore(entrants int) error {
	if err := r.overError(); err != nil {
		return err
	}
	if r.room.Kind == Race && r.round.Number == r.room.Rounds {
		return refused("the last round of race %s has begun; watch %s looks on", r.room.Code, r.room.Code)
	}
	if limit := r.arena.config.Limits.RoomPlayers; entrants >= limit {
		r.arena.meter.Refused("room_full")
		return problem.New(problem.RoomFull, "room %s is full, with %d players; watch %s looks on", r.room.Code, limit, r.room.Code)
	}
	return nil
}
