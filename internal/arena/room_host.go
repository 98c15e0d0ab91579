package arena

import (
	"slices"
	"strings"

	"codebreaker/internal/codes"
	"codebreaker/internal/names"
	"codebreaker/internal/problem"
	"codebreaker/internal/rooms"
	"codebreaker/internal/store"
	"codebreaker/internal/typed"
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

// Remove puts the named entrant out for good. It is for the host.
func (seat *Seat) Remove(name string) error {
	name = strings.Join(strings.Fields(name), " ")
	return seat.writeAsHost("remove a player", func(r *roomTxn) error {
		entrants := present(r.Entrants(r.Room.Code))
		at := slices.IndexFunc(entrants, func(e store.Entrant) bool { return e.Name != "" && names.Same(e.Name, name) })
		switch {
		case at < 0:
			return problem.New(problem.NotFound, "nobody in this room is called %s", typed.Quote(name))
		case entrants[at].Player == r.Room.Host:
			return refused("the host cannot be removed")
		}
		entrants[at].Removed = true
		r.putEntrant(entrants[at])
		r.endRoundIfAllDone()
		return nil
	})
}

// End closes the room now, with the standings as they are. It is for the host.
func (seat *Seat) End() error {
	return seat.writeAsHost("end the room", func(r *roomTxn) error {
		r.end()
		return nil
	})
}

func (seat *Seat) writeAsHost(action string, fn func(*roomTxn) error) error {
	if !seat.host {
		return refused("only the host can %s", action)
	}
	return seat.write(fn)
}
