package rooms

import (
	"strings"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/roster"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// A class's room is for its pupils and teachers alone. The class says who each pupil is,
// so the rules that tell entrants apart by their names and keys do not apply.

// ClassOnlyError turns away whoever is not in a room's class.
func ClassOnlyError(code string) error {
	return refused("room %s is for one class; if you are in it, add --as and the sign-in code from your teacher", code)
}

// mostClassRooms bounds a class's list of rooms and its gradebook, which are read whole.
const mostClassRooms = 1000

// checkClass lets only a class's teachers open a room for it.
func checkClass(t *transaction.Tx, room store.Room) error {
	if room.Class == "" {
		return nil
	}
	if !t.Actor.InClass(room.Class) {
		return NoClassError(room.Class)
	}
	switch _, found := t.Class(room.Class); { // locked, so that it is not being deleted
	case !found:
		return NoClassError(room.Class)
	case !t.Actor.Teaches(room.Class):
		return refused("only a teacher can open a room for the class")
	case room.Listed:
		return problem.New(problem.Usage, "a class's room cannot be public; give --class or --open, not both")
	case t.CountClassRooms(room.Class) >= mostClassRooms:
		return refused("class %s has %d rooms, which is the limit; class new makes another class",
			room.Class, mostClassRooms)
	}
	return nil
}

// NoClassError is the same for a class that does not exist and for another's.
func NoClassError(code string) error {
	return problem.New(problem.NotFound, "you have no class %s; classes lists yours", typed.QuoteUpTo(code, 20))
}

// admitPupil gives the acting player their one seat, whatever key they came with.
func (r *Tx) admitPupil() (store.Entrant, error) {
	pupil, found := r.Pupil(r.Actor.ID)
	if !found || pupil.Class != r.Room.Class {
		return store.Entrant{}, ClassOnlyError(r.Room.Code)
	}
	e, returning := r.Entrant(r.Room.Code, pupil.Player)
	switch {
	case e.Removed:
		return e, ErrRemoved
	case returning:
	case r.forEntrant(e).Ended():
		return e, r.forEntrant(e).EndedError()
	case r.Room.Locked:
		return e, refused("your teacher has locked room %s", r.Room.Code)
	default:
		e = r.pupilSeat(pupil)
	}
	return r.claim(e), nil
}

func (r *Tx) pupilSeat(pupil store.Pupil) store.Entrant {
	e := r.nextSeat(r.entrants(), pupil.Player)
	e.Name, e.NameFixed = pupil.Name, true
	return e
}

// pupilNamed finds the seat of the pupil whom an order names. One who never came gets a seat,
// so that the order has something to change.
func (r *Tx) pupilNamed(name string, removed bool) (store.Entrant, error) {
	pupil, err := PupilNamed(r.Pupils(r.Room.Class), name)
	if err != nil {
		return store.Entrant{}, err
	}
	e, seated := r.Entrant(r.Room.Code, pupil.Player)
	if !seated {
		if r.Ended() && !r.Room.OwnWork() { // a new seat would change the final standings
			return e, problem.New(problem.NotFound, "%s was not in room %s", typed.Quote(pupil.Name), r.Room.Code)
		}
		e = r.pupilSeat(pupil)
		r.putEntrant(e)
	}
	if e.Removed != removed {
		return e, removalMismatch(e.Name, removed)
	}
	return e, nil
}

// PupilNamed finds the one pupil that an id or a name can mean. Part of a name is never enough to act on.
func PupilNamed(pupils []store.Pupil, text string) (store.Pupil, error) {
	text = strings.Join(strings.Fields(text), " ")

	found := where(pupils, func(p store.Pupil) bool { return p.ID != "" && strings.EqualFold(p.ID, text) })
	if whole := names.PupilKey(names.GivenFirst(text)); len(found) == 0 {
		found = where(pupils, func(p store.Pupil) bool { return names.PupilKey(p.Name) == whole })
	}
	if len(found) == 0 {
		found = where(pupils, func(p store.Pupil) bool { return roster.SameID(p.ID, text) })
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return store.Pupil{}, refused("%s is ambiguous: it could be %s; give the id in place of the name",
			typed.Quote(text), listedPupils(found))
	}
	part, advice := typed.Loosely(names.PupilKey(text)), ""
	near := where(pupils, func(p store.Pupil) bool {
		return strings.Contains(typed.Loosely(names.PupilKey(p.Name)), part)
	})
	if part != "" && len(near) > 0 {
		advice = "; did you mean " + listedPupils(near) + "?"
	}
	return store.Pupil{}, problem.New(problem.NotFound,
		"no pupil in this class has the name or the id %s%s", typed.Quote(text), advice)
}

func listedPupils(pupils []store.Pupil) string {
	return alternatives(pupils, func(p store.Pupil) string {
		if p.ID == "" {
			return typed.Quote(p.Name)
		}
		return typed.Quote(p.Name) + " (id " + p.ID + ")"
	})
}

// FollowPupil gives a pupil's seat in one of the class's rooms the name that the class now has for them.
func (w *Writer) FollowPupil(t *transaction.Tx, code string, player int64) {
	pupil, found := t.Pupil(player)
	if room, _ := t.Room(code); !found || room.Class != pupil.Class {
		return
	}
	w.update(t, code, func(r *Tx) {
		if e, seated := r.Entrant(code, player); seated {
			e.Name = pupil.Name
			r.putEntrant(e)
		}
	})
}

// Standing is a player's as of the latest round, even if they have been removed. It is for the room's hosts.
func (st *State) Standing(player int64) (Player, bool) {
	if own := st.record(player); own != nil {
		return own.standing, true
	}
	return Player{}, false
}
