package arena

import (
	"codebreaker/internal/codes"
	"codebreaker/internal/rooms"
)

// Start begins the next round. It is for the host.
func (seat *Seat) Start() error {
	return seat.writeAsHost("start a round", func(r *roomTxn) error {
		switch {
		case r.Phase() == rooms.Running:
			return refused("a round is already on")
		case r.Ended():
			return r.EndedError()
		case len(present(r.Entrants(r.Room.Code))) == 0:
			return refused("nobody has joined yet")
		}
		r.startRound(codes.Secret(r.Room.Rules))
		return nil
	})
}

// Remove puts the named entrant out. It is for the host.
func (seat *Seat) Remove(name string) error {
	_, err := seat.session.ManageRoom(seat.room.code, RoomOrder{Action: "remove", Name: name})
	return err
}

// End closes the room now, with the standings as they are. It is for the host.
func (seat *Seat) End() error {
	_, err := seat.session.ManageRoom(seat.room.code, RoomOrder{Action: "end"})
	return err
}

func (seat *Seat) writeAsHost(action string, fn func(*roomTxn) error) error {
	if !seat.host {
		return refused("only the host can %s", action)
	}
	return seat.write(fn)
}
