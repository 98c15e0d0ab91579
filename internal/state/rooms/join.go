package rooms

import (
	"cmp"
	"slices"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Arrival is a connection that asks for a seat.
type Arrival struct {
	Name       string // in this room; "" keeps the last one, or takes the player's own
	Key        string // fingerprint of the key that signed, if any
	SeatCode   string // takes the released seat that it was given for, with that seat's name
	Bot        bool
	Claim      int64  // of the seat that this connection has in the room already, or 0
	WithoutKey string // the command line that joins the room as a guest
}

// Join seats the acting player, who must be stored. One who has joined before takes
// the same seat over. The entrant is zero for a host who does not play.
func (r *Tx) Join(a Arrival) (e store.Entrant, err error) {
	host := r.Actor.Hosts(r.Room)
	if host {
		r.Room.HostUntil = r.Now().Add(HostLease)
	}
	switch {
	case r.Phase() == Expired:
		return e, r.EndedError()
	case a.SeatCode != "":
		if err := r.takeReleasedSeat(a); err != nil {
			return e, err
		}
	case host && (!r.Room.HostPlays || r.actorRemoved()):
		return e, nil
	case host && (r.Room.OwnWork() || r.Actor.ID != r.Room.Host) && r.forEntrant(e).Ended() &&
		!r.HasGamesIn(r.Room.Code, r.Actor.ID):
		return e, nil // too late to play, but not to manage it
	case !host && r.Room.Class != "":
		if e, err = r.admitPupil(); err != nil {
			return e, err
		}
		return e, r.checkSameMode(a.Bot)
	}
	if err := r.checkSamePerson(a); err != nil {
		return e, err
	}
	if e, err = r.admit(a.Name, a.Key); err != nil {
		return e, err
	}
	return e, r.checkSameMode(a.Bot)
}

func (r *Tx) actorRemoved() bool {
	e, _ := r.Entrant(r.Room.Code, r.Actor.ID)
	return e.Removed
}

// ErrRemoved is for an entrant whom the host has removed.
var ErrRemoved = problem.New(problem.Removed, "the host has removed you from this room")

// notRemoved also leaves out any players named.
func notRemoved(entrants []store.Entrant, but ...int64) []store.Entrant {
	return where(entrants, func(e store.Entrant) bool { return !e.Removed && !slices.Contains(but, e.Player) })
}

// admit gives the acting player a seat, or the seat back. key is the one that
// signed the connection.
func (r *Tx) admit(asked, key string) (e store.Entrant, err error) {
	if asked, err = r.checkName(asked); err != nil {
		return e, err
	}
	everyone := r.entrants()
	others := notRemoved(everyone, r.Actor.ID)
	e, returning := r.Entrant(r.Room.Code, r.Actor.ID)
	holder := -1
	if asked != "" || !returning {
		holder = r.holderOf(cmp.Or(asked, r.personalName(r.Actor.Name)), others)
	}
	if holder >= 0 { // OwnName can change with no change to the room
		others[holder], _ = r.Entrant(r.Room.Code, others[holder].Player)
	}
	switch {
	case e.Removed:
		err = ErrRemoved
	case !returning:
		if e, err = r.newEntrant(everyone, key); err == nil {
			e.Name, err = r.claimName(asked, holder, others)
		}
	case asked != "" && !r.Ended() && !e.NameFixed && !r.keepsName():
		e.Name, err = r.claimName(asked, holder, others)
	}
	if err != nil {
		return e, err
	}
	if !returning {
		r.spendBorrowedKey(key)
	}
	return r.claim(e), nil
}

// claim gives a seat to the acting connection.
func (r *Tx) claim(e store.Entrant) store.Entrant {
	e.Claim++
	e.Node, e.Released = r.writer.Node, false
	r.putEntrant(e)
	r.startRoundIfDue()
	return e
}

// nextSeat is a newcomer's, without a name.
func (r *Tx) nextSeat(everyone []store.Entrant, player int64) store.Entrant {
	e := store.Entrant{Room: r.Room.Code, Player: player, Number: 1, FirstRound: 1, JoinedAt: r.Now()}
	if len(everyone) > 0 {
		e.Number = everyone[len(everyone)-1].Number + 1
	}
	if r.Room.SharedClock {
		// With no round to wait for, a latecomer plays in the time that is left.
		e.FirstRound = min(r.Round.Number+1, r.Room.Rounds)
	}
	return e
}

// spendBorrowedKey is for a newcomer who has signed in with a code. Their key alone would be a second try.
func (r *Tx) spendBorrowedKey(key string) {
	if r.Room.PlayedAlone() && key != "" && r.KeyOwner(key) != r.Actor.ID {
		r.SpendKey(store.SpentKey{Room: r.Room.Code, Fingerprint: key})
	}
}

func (r *Tx) newEntrant(everyone []store.Entrant, key string) (store.Entrant, error) {
	e := r.nextSeat(everyone, r.Actor.ID)
	var locked error
	if r.Room.Locked && !r.Actor.Hosts(r.Room) {
		locked = refused("the host has locked room %s; if you had a seat, "+howToReturn, r.Room.Code)
	}
	if r.Room.Paired {
		locked = refused("%s %s takes nobody else; watch %[2]s looks on", r.Room.Kind, r.Room.Code)
	}
	return e, cmp.Or(r.forEntrant(e).EndedError(), r.checkKey(key), locked, r.checkSpace(len(notRemoved(everyone))))
}

const howToReturn = "come back with the same key or with --as and your sign-in code, " +
	"or ask the host to release your seat"

// checkKey refuses a newcomer whose key has been here as another player.
func (r *Tx) checkKey(key string) error {
	earlier, spent := r.SpentKey(r.Room.Code, key, r.Actor.ID)
	if owner := r.KeyOwner(key); owner != 0 && owner != r.Actor.ID { // signed in with a code
		e, entered := r.Entrant(r.Room.Code, owner)
		earlier.Removed = earlier.Removed || e.Removed
		sameRound := !r.Room.SharedClock || r.Round.Number == r.Room.Rounds // a latecomer plays the last round
		spent = spent || r.IsSetter(owner) || entered && sameRound
	}
	switch {
	case earlier.Removed:
		return ErrRemoved
	case spent:
		return refused("this key has had its one try in room %s, as another player; watch %[1]s looks on", r.Room.Code)
	}
	return nil
}

func (r *Tx) checkSpace(entrants int) error {
	if limit := r.writer.MaxPlayers; entrants >= limit && r.Room.Class == "" { // each pupil has a seat
		r.writer.CountRefusal("room_full")
		return problem.New(problem.RoomFull,
			"room %s is full, with %d players; watch %[1]s looks on", r.Room.Code, limit)
	}
	return nil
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
// result is marked as the one's or the other's. A duel has begun once it is paired.
func (r *Tx) checkSameMode(bot bool) error {
	g, unfinished := r.UnfinishedGameIn(r.Room.Code, r.Actor.ID)
	if r.Room.Paired && r.Phase() == Running && !r.HasGamesIn(r.Room.Code, r.Actor.ID) {
		g.Bot, unfinished = r.Room.ForBots, true
	}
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
