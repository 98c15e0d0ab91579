package rooms

import (
	"cmp"

	"codebreaker/game"
	"codebreaker/internal/state/store"
)

// MoveRequest is an entrant's guess, or their giving up, in the round that they were shown.
type MoveRequest struct {
	Round, Rows int // as shown
	GiveUp, Bot bool
	Passed      bool      // an earlier Move reported a pass
	Secret      game.Code // for a game that is not stored yet, as State.Stored gave it
}

// Move checks that the entrant may move, and has apply store the move in their game.
// A game with more rows than were shown goes to apply unchecked, as the move may be a retry.
//
// Giving up a challenge, or an assignment that one hosts, before any guess is a
// pass. It stores nothing, and leaves the game open to play later.
func (r *Tx) Move(e store.Entrant, m MoveRequest,
	apply func(store.Game) (store.Game, error)) (passed bool, err error) {
	own := r.forEntrant(e).inOwnRound(m.Round)
	g, found := r.Game(e.GameID(m.Round))
	if !found {
		g = own.freshGame(e, m.Bot)
		g.Secret = cmp.Or(m.Secret, g.Secret)
	}
	switch {
	case len(g.Guesses) > m.Rows:
		_, err = apply(g)
		return false, err
	case e.FirstRound > m.Round:
		return false, refused("your round has not started yet")
	case own.Round.Number != m.Round || own.Phase() != Running:
		return false, refused("that round is over")
	case len(g.Guesses) < m.Rows || g.Outcome != game.Playing || m.Passed:
		return false, refused("this game is over")
	case m.GiveUp && !found && mayPass(r.Room, e, m.Round):
		return true, nil
	}
	if e.Released { // its owner is here after all
		e.Released = false
		r.putEntrant(e)
	}
	g.RoomVersion = r.Room.Version
	if g, err = apply(g); g.Outcome != game.Playing {
		r.endRoundIfAllDone()
	}
	return false, err
}

// mayPass reports whether giving a round up before any guess is a pass.
func mayPass(room store.Room, e store.Entrant, round int) bool {
	return !room.SharedClock && (!room.PlayedAlone() || room.IsHostSeat(e) && round == 1)
}
