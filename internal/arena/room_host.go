package arena

import (
	"cmp"
	"slices"
	"strings"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// Start begins the next round. It is for the host.
func (seat *Seat) Start() error {
	if !seat.host {
		return refused("only the host can start a round")
	}
	state := seat.room.state.Load()
	if state.Room.ComputerLevel != "" && state.PhaseAt(seat.session.Now()) == rooms.Running {
		return rooms.ErrRoundOn // before the solver has worked for nothing
	}
	computer, err := seat.session.playComputer(state.Room.Rules, state.Room.ComputerLevel)
	if err != nil {
		return err
	}
	return seat.write(seat.session.write, func(r *rooms.Tx) error { return r.Start(computer) })
}

// ManageRoom carries out an order of the room's host or of an admin.
func (s *Session) ManageRoom(code string, order rooms.Order) (change rooms.OrderResult, err error) {
	room, err := s.findRoom(code)
	if err != nil {
		return change, err
	}
	defer room.release()
	order.Zone = cmp.Or(order.Zone, s.Settings().Zone)
	err = room.write(s.write, func(r *rooms.Tx) (err error) {
		if !s.oversees(r.Room, r.Actor.ID) {
			inWords := map[string]string{"remove": "remove a player", "end": "end the room"}
			return refused("only the host can %s", cmp.Or(inWords[order.Action], "do that"))
		}
		change, err = r.Manage(order)
		return err
	})
	if err == nil && change.Deletion != nil && change.Deletion.Done {
		err = s.deleteRoom(room.code)
	}
	if s.visitor.Admin {
		change := change
		if room.state.Load().Room.Class != "" { // a pupil's name reaches no log
			change.Name, change.OldName = "", ""
		}
		var more []any
		if change.OldName != "" && change.OldName != change.Name {
			more = append(more, "old_name", change.OldName)
		}
		if change.Deletion != nil {
			more = append(more, "deleted", change.Deletion.Done)
		}
		if order.By != 0 {
			more = append(more, "by", order.By.String())
		}
		err = CoreOf(s).Audit("room "+order.Action, strings.TrimSpace(room.code+" "+change.Name), err, more...)
	}
	change.Action, change.Room = order.Action, room.code
	return change, err
}

// deleteRoom erases a room that has ended.
func (s *Session) deleteRoom(code string) error {
	var job store.Job
	err := s.write(func(t *transaction.Tx) error {
		if _, found := t.Room(code); !found {
			return rooms.GoneError(code)
		}
		job = t.BeginRoomDeletion(code)
		return nil
	})
	if err != nil {
		return err
	}
	return s.arena.jobs.Finish(job, "the room is gone")
}

// Seats lists a room's seats in the order of joining. It is empty but for the host.
func (seat *Seat) Seats() (seats []rooms.SeatState) {
	if !seat.host {
		return nil
	}
	for _, e := range seat.room.state.Load().Entrants() {
		if e.Name != "" && e.Player != seat.player {
			seats = append(seats,
				rooms.SeatState{Number: e.Number, Name: e.Name, Removed: e.Removed, Released: e.Released})
		}
	}
	return seats
}

// EmptySeats lists those of Seats whose player has gone, and that are not released yet.
func (seat *Seat) EmptySeats() []rooms.SeatState {
	here := map[int]bool{}
	for _, player := range seat.View().Room.Players {
		here[player.Number] = player.Seated
	}
	return slices.DeleteFunc(seat.Seats(),
		func(s rooms.SeatState) bool { return s.Removed || s.Released || here[s.Number] })
}

// NameFixed reports whether the host has chosen this entrant's name.
func (seat *Seat) NameFixed() bool {
	e, _ := seat.room.state.Load().Entrant(seat.player)
	return e.NameFixed
}
