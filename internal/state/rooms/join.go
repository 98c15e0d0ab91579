package rooms

import (
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/typed"
)

// Arrival is a connection that asks for a seat.
type Arrival struct {
	Name       string // in this room; "" keeps the last one, or takes the player's own
	Key        string // fingerprint of the key that signed, if any
	Bot        bool
	Claim      int64  // of the seat that this connection has in the room already, or 0
	WithoutKey string // the command line that joins the room as a guest
}

// Join seats the acting player, who must be stored. One who has joined before takes
// the same seat over. The entrant is zero for a host who does not play.
func (r *Tx) Join(a Arrival) (e store.Entrant, err error) {
	host := r.Actor.ID == r.Room.Host
	if host {
		r.Room.HostUntil = r.Now().Add(HostLease)
	}
	switch {
	case r.Phase() == Expired:
		return e, r.EndedError()
	case host && !r.Room.HostPlays:
		return e, nil
	}
	if err := r.checkSamePerson(a); err != nil {
		return e, err
	}
	if e, err = r.admit(a.Name, a.Key); err != nil {
		return e, err
	}
	return e, r.checkSameMode(a.Bot)
}

// checkSamePerson refuses another name for a seat that is in use. It most likely
// comes from a second person with the same key, who would play in the first one's place.
func (r *Tx) checkSamePerson(a Arrival) error {
	code := r.Room.Code
	e, returning := r.Entrant(code, r.Actor.ID)
	if !returning || e.Removed || a.Name == "" || names.Same(a.Name, e.Name) {
		return nil
	}
	takenElsewhere := (a.Claim == 0 || a.Claim != e.Claim) && r.Seated(code, e.Player, r.writer.Node)
	if !takenElsewhere && !r.HasGamesIn(code, e.Player) {
		return nil
	}
	return refused("this key or sign-in code has the seat of %s in room %s. If that is you, leave out --name. "+
		"For a seat of your own, use a key of your own, or add --name and your name to: %s",
		typed.QuoteUpTo(e.Name, len(e.Name)), code, a.WithoutKey)
}

// checkSameMode keeps a game with the bot or the person who began it, since its
// result is marked as the one's or the other's.
func (r *Tx) checkSameMode(bot bool) error {
	g, unfinished := r.UnfinishedGameIn(r.Room.Code, r.Actor.ID)
	switch {
	case !unfinished || g.Bot == bot:
		return nil
	case g.Bot:
		return refused("your game in room %s began with --json, so it resumes only with --json", r.Room.Code)
	}
	return refused("your game in room %s began without --json, so it resumes only without it", r.Room.Code)
}

// Leave notes that a connection has left its seat, unless a newer claim holds that,
// and with hostLeft that the host has gone. It returns the code of the room's
// rematch, if it has one, which may have been waiting for this player.
func (w *Writer) Leave(t *transaction.Tx, code string, player, claim int64, hostLeft bool) (rematch string) {
	room, found := t.Room(code)
	if !found || !room.EndedAt.IsZero() { // nobody needs to be told
		t.Unseat(code, player, claim)
		return room.Rematch
	}
	w.update(t, code, func(r *Tx) {
		if e, found := r.Entrant(code, player); found && e.Claim == claim {
			e.Node = ""
			r.putEntrant(e)
		}
		if hostLeft {
			r.Room.HostUntil = t.Now()
		}
	})
	return room.Rematch
}
