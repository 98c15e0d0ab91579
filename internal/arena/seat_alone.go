package arena

import (
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
)

var errRetake = problem.New(problem.TakenOver, "the host has given you a fresh start; join the room again to begin it")

// playsAlone reports whether the seat goes through the rounds by itself.
func (seat *Seat) playsAlone(state *rooms.State) bool {
	return seat.entrant() && state.Room.PlayedAlone()
}

// round is the one that the seat is in.
func (seat *Seat) round(state *rooms.State) int {
	if seat.playsAlone(state) {
		return int(seat.ownRound.Load())
	}
	return state.Round.Number
}

// NextRound moves an entrant who plays alone on from a finished round. It
// reports false if there is no other to go to.
func (seat *Seat) NextRound() bool {
	state := seat.room.state.Load()
	if !seat.playsAlone(state) || state.ClosedFor(seat.player) ||
		state.OwnRound(seat.player) <= seat.round(state) {
		return false
	}
	seat.ownRound.Add(1)
	return true
}

// Standings is the room with all the players whom the seat may see, which View leaves
// out for a host who plays alone. It has no Game.
func (seat *Seat) Standings() SeatView {
	state := seat.room.state.Load()
	room := seat.session.standings(state, seat.player, state.Round.Number, true)
	return SeatView{Room: room, Host: seat.host, Entrant: seat.entrant(), You: room.Place(seat.player)}
}

// hasNews spares an entrant who plays alone a wake for the moves of the others.
// It is called with the room's lock held.
func (seat *Seat) hasNews(state *rooms.State) bool {
	if seat.host || !seat.playsAlone(state) {
		return true
	}
	last := seat.news
	seat.news = state.NewsFor(seat.player)
	return seat.news != last
}
