package arena

import (
	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// OpenRace makes a race and seats the session in it as host.
func (s *Session) OpenRace(options rooms.RaceOptions) (*Seat, error) {
	if err := checkRules(options.Rules); err != nil {
		return nil, err
	}
	code, err := s.openRoom(options)
	if err != nil {
		return nil, err
	}
	return s.Join(code, options.Name)
}

// OpenChallenge makes a challenge with the given secret, or with "" a random one.
func (s *Session) OpenChallenge(rules game.Rules, secret game.Code) (*rooms.Room, error) {
	if err := CheckSecret(rules, secret); err != nil {
		return nil, err
	}
	return s.openWithoutSeat(rooms.ChallengeOptions{Rules: rules, Secret: secret})
}

// OpenAssignment makes an assignment, which is open from now until it is due.
func (s *Session) OpenAssignment(options rooms.AssignmentOptions) (*rooms.Room, error) {
	if err := checkRules(options.Rules); err != nil {
		return nil, err
	}
	return s.openWithoutSeat(options)
}

func (s *Session) openWithoutSeat(options rooms.Options) (*rooms.Room, error) {
	code, err := s.openRoom(options)
	if err != nil {
		return nil, err
	}
	return s.Results(code)
}

func (s *Session) openRoom(options rooms.Options) (code string, err error) {
	err = s.write(func(t *transaction.Tx) (err error) {
		code, err = s.arena.writer.Open(t, options, s.allowHost)
		return err
	})
	return code, err
}

// allowHost stores the session's player, and applies the limits on a host to one more room.
func (s *Session) allowHost(t *transaction.Tx, room store.Room) error {
	if err := s.enroll(t); err != nil {
		return err
	}
	var hosted []string
	for _, open := range t.OpenRooms(t.Actor.ID) {
		if open.Host == t.Actor.ID {
			hosted = append(hosted, open.Code)
		}
	}
	most, whose := s.arena.config.Limits.RoomsPerHost, ""
	if t.Actor.Guest {
		most, whose = s.arena.config.Limits.RoomsPerGuest, " for a host without an SSH key"
	}
	if len(hosted) >= most {
		s.arena.meter.Refused("open_rooms")
		return refused("you have %d rooms open, which is the limit%s; to end the oldest, use: room %s end",
			len(hosted), whose, hosted[len(hosted)-1])
	}
	allowance := s.arena.allowances.rooms
	if room.ComputerLevel != "" { // everyone in a class may open their own
		allowance = s.arena.allowances.duels
	}
	return s.spend(allowance)
}

// Rematch follows a finished race with another like it. The first to ask hosts
// it, and those who ask later join it, or watch if they did not play. It starts
// by itself once all who played have joined it or left. On success the old seat is closed.
func (seat *Seat) Rematch() (*Seat, error) {
	s, state := seat.session, seat.room.state.Load()
	if !state.Room.Rematches() || state.Phase() != rooms.Finished {
		return nil, refused("a rematch comes after a race has finished")
	}
	own, _ := state.Entrant(seat.player)
	if !seat.host && !seat.entrant() {
		if state.Room.Rematch == "" {
			return nil, refused("only those who raced can ask for a rematch")
		}
		return s.Watch(state.Room.Rematch)
	}
	var code string
	var watches bool
	err := seat.write(s.write, func(r *rooms.Tx) (err error) {
		code, watches, err = r.Rematch(s.allowHost)
		return err
	})
	if err != nil {
		return nil, err
	}
	if watches {
		return s.Watch(code)
	}
	return s.Join(code, own.Name)
}
