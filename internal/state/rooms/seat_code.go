package rooms

import (
	"errors"
	"slices"

	"codebreaker/internal/rules/codes"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/typed"
)

// takeReleasedSeat moves the seat that a code was given for to the acting player. Its
// last owner's keys stay spent, or the seat would be played twice.
func (r *Tx) takeReleasedSeat(a Arrival) error {
	code, hash, everyone := r.Room.Code, codes.Hash(a.SeatCode), r.entrants()
	at := slices.IndexFunc(everyone, func(e store.Entrant) bool { return e.Released && e.SeatCodeHash == hash })
	own, _ := r.Entrant(code, r.Actor.ID)
	switch {
	case r.Ended():
		return r.EndedError()
	case at < 0:
		return refused("that seat code is wrong, used or cancelled; ask the host of room %s to release the seat again",
			code)
	case everyone[at].Player == r.Actor.ID:
		return nil
	case r.Actor.Hosts(r.Room):
		return refused("the host cannot take over a player's seat")
	case own.Removed, errors.Is(r.checkKey(a.Key), ErrRemoved):
		return ErrRemoved
	case r.HasGamesIn(code, r.Actor.ID):
		return refused("you have played in room %s under another name, so you cannot take over the seat of %s as well",
			code, typed.Quote(everyone[at].Name))
	}
	e, _ := r.Entrant(code, everyone[at].Player) // the copy's claim can be behind
	r.DeleteEntrant(code, r.Actor.ID)
	if slices.Contains(r.Tries(e.Player), store.Try{Room: code}) {
		r.SpendTry(store.Try{Room: code}, r.Keys(e.Player))
	}
	r.spendBorrowedKey(a.Key)
	r.rosterChanged()
	r.MoveSeat(e, r.Actor.ID, r.Room.Version)
	return nil
}
