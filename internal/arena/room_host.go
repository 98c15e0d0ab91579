package arena

import (
	"slices"

	"codebreaker/internal/state/rooms"
)

var errRoundOn = refused("a round is already on")

// Start begins the next round. It is for the host.
func (seat *Seat) Start() error {
	var computer *rivalRound
	if state := seat.room.state.Load(); seat.host && state.Room.Rival != "" {
		if state.PhaseAt(seat.session.Now()) == rooms.Running {
			return errRoundOn // before the solver has worked for nothing
		}
		var err error
		if computer, err = seat.session.playRival(state.Room.Rules, state.Room.Rival); err != nil {
			return err
		}
	}
	return seat.writeAsHost("start a round", func(r *roomTxn) error {
		switch {
		case r.Phase() == rooms.Running:
			return errRoundOn
		case r.Ended():
			return r.EndedError()
		case len(present(r.Entrants(r.Room.Code))) == 0:
			return refused("nobody has joined yet")
		}
		r.startNextRound(computer)
		return nil
	})
}

func (seat *Seat) writeAsHost(action string, fn func(*roomTxn) error) error {
	if !seat.host {
		return refused("only the host can %s", action)
	}
	return seat.write(fn)
}

// SeatState is an entrant's seat, as the host manages it.
type SeatState struct {
	Number   int
	Name     string
	Removed  bool
	Released bool
}

// Seats lists a room's seats in the order of joining. It is empty but for the host.
func (seat *Seat) Seats() (seats []SeatState) {
	if !seat.host {
		return nil
	}
	for _, e := range seat.room.state.Load().Entrants() {
		if e.Name != "" && e.Player != seat.player {
			seats = append(seats, SeatState{e.Number, e.Name, e.Removed, e.Released})
		}
	}
	return seats
}

// EmptySeats lists those of Seats whose player has gone, and that are not released yet.
func (seat *Seat) EmptySeats() []SeatState {
	here := map[int]bool{}
	for _, player := range seat.View().Room.Players {
		here[player.Number] = player.Seated
	}
	return slices.DeleteFunc(seat.Seats(), func(s SeatState) bool { return s.Removed || s.Released || here[s.Number] })
}

// NameFixed reports whether the host has chosen this entrant's name.
func (seat *Seat) NameFixed() bool {
	e, _ := seat.room.state.Load().Entrant(seat.player)
	return e.NameFixed
}
