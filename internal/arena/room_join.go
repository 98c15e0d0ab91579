package arena

import (
	"cmp"
	"strings"

	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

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
		if found && room.Class != "" {
			if member, _ := tx.Player(player); s.mayEnter(room, member) {
				return nil
			}
			return cmp.Or(s.attempt(s.arena.allowances.roomCodes, true), rooms.ClassOnlyError(code))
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
		return problem.New(problem.NotFound, "there is no room %s; a room code has %d letters and digits",
			typed.QuoteUpTo(code, 20), codes.RoomLength)
	})
	if err == nil && room.Version >= largeRoomVersion {
		err = s.keepLargeRoom(room)
	}
	if err != nil {
		return nil, err
	}
	return s.arena.acquireRoom(room.Code, room.Version)
}

// roomToShow is findRoom, but refuses a room that expired with nothing to show, and one whose results
// are private to someone who has none in it.
func (s *Session) roomToShow(code string) (*liveRoom, error) {
	room, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	state := room.state.Load()
	switch _, entered := state.Entrant(s.playerID()); {
	case state.Phase() == rooms.Expired:
		err = state.EndedError()
	case !entered && s.seesOnlyOwn(state.Room, s.playerID()):
		err = refused("the results of %s %s are private: its host sees all, and an entrant their own. "+
			"If you have joined it, use the same key, or --as and your sign-in code", state.Room.Kind, room.code)
	default:
		return room, nil
	}
	room.release()
	return nil, err
}

// AsksName reports whether those who join a room choose their name in it, as a class's pupils do not.
func (s *Session) AsksName(code string) (bool, error) {
	room, err := s.findRoom(code)
	if err != nil {
		return false, err
	}
	defer room.release()
	state := room.state.Load()
	if state.Phase() == rooms.Expired {
		return false, state.EndedError()
	}
	return state.Room.Class == "", nil
}

// Watch seats the session as a spectator. It stores nothing.
func (s *Session) Watch(code string) (*Seat, error) {
	room, err := s.roomToShow(code)
	if err != nil {
		return nil, err
	}
	return s.takeSeat(&Seat{room: room, player: s.playerID()}), nil
}

// Join seats the session as an entrant, or as the host if it is. Someone who
// has joined before gets the same place back and takes it over. name holds in
// this room only; "" keeps the last one, or takes the player's own. Another name
// is refused once the seat is in use.
func (s *Session) Join(code, name string) (*Seat, error) {
	name, err := names.InRoom(name)
	if err != nil {
		return nil, err
	}
	return s.join(code, rooms.Arrival{Name: name})
}

// JoinReleased takes over the seat that the host has released, with its name and its games.
func (s *Session) JoinReleased(code, seatCode string) (*Seat, error) {
	if seatCode == "" {
		return nil, problem.New(problem.Usage, "the seat code is empty; the host gets one by releasing your seat")
	}
	return s.join(code, rooms.Arrival{SeatCode: seatCode})
}

func (s *Session) join(code string, arrival rooms.Arrival) (*Seat, error) {
	room, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	seat := &Seat{room: room}
	arrival.Key, arrival.Bot = s.visitor.Key, s.visitor.Bot
	line := s.Invitation("join " + room.code).Line(true)
	arrival.WithoutKey = strings.Replace(line, "ssh ", "ssh -o PubkeyAuthentication=no ", 1)
	if own := s.seat.Load(); own != nil && own.room.code == room.code {
		arrival.Claim = own.claim
	}
	err = room.write(s.write, func(r *rooms.Tx) error {
		if err := s.enroll(r.Tx); err != nil {
			return err
		}
		before, _ := r.Entrant(room.code, r.Actor.ID)
		e, err := r.Join(arrival)
		if seat.formerName = ""; arrival.Claim == 0 && arrival.SeatCode == "" && !names.Same(before.Name, e.Name) {
			seat.formerName = before.Name
		}
		seat.player, seat.host, seat.claim, seat.number = r.Actor.ID, r.Actor.Hosts(r.Room), e.Claim, e.Number
		return err
	})
	if err != nil {
		room.release()
		return nil, err
	}
	return s.takeSeat(seat), nil
}

// FormerName is the name that the seat had, if this connection changed that as it
// joined. It may have been another person's, who has the same key.
func (seat *Seat) FormerName() string { return seat.formerName }

// Returning reports whether a Join would only bring the seat's player back: they have entered
// already, or they host a room whose clock does not wait for them.
func (seat *Seat) Returning() bool {
	state := seat.room.state.Load()
	_, entered := state.Entrant(seat.player)
	return entered || state.Room.SharedClock && seat.session.currentAccount().player.Hosts(state.Room)
}
