package rooms

import (
	"cmp"
	"time"

	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// Writer changes rooms on behalf of one node.
type Writer struct {
	Node       string
	MaxPlayers int
	Choices    map[kinds.Kind]kinds.Choices // in place of the presets, in rooms with a host
	// LiveCopy returns the node's copy of a room, or nil, and who is seated in it there.
	LiveCopy func(code string) (*State, Seated)
	// CheckWords refuses a name or a title that holds a blocked word.
	CheckWords   func(what, text string) error
	CountRefusal func(reason string)
}

// Tx is a write to one room, which it holds locked.
type Tx struct {
	*transaction.Tx
	Progress
	writer *Writer
	known  *State // this node's copy, which may be behind, or empty
	here   Seated // on this node
}

// Change locks a room, applies whatever has fallen due, runs fn and stores the
// room. It returns the room's new version.
func (w *Writer) Change(t *transaction.Tx, code string, fn func(*Tx) error) (version int64, err error) {
	if !w.update(t, code, func(r *Tx) { version, err = r.Room.Version, fn(r) }) {
		return 0, GoneError(code)
	}
	return version, err
}

// GoneError says that a room has been deleted.
func GoneError(code string) error {
	return problem.New(problem.NotFound, "there is no room %s any longer", code)
}

// ApplyDue ends and starts whatever has fallen due in a room, as of when it did.
func (w *Writer) ApplyDue(t *transaction.Tx, code string) { w.update(t, code, func(*Tx) {}) }

// RecountSeats has every node read again who is seated in a room.
func (w *Writer) RecountSeats(t *transaction.Tx, code string) { w.update(t, code, (*Tx).rosterChanged) }

// update is Change for an fn that returns no error. It reports false if the room
// has been deleted, or is being.
func (w *Writer) update(t *transaction.Tx, code string, fn func(*Tx)) (found bool) {
	r := &Tx{Tx: t, writer: w}
	if r.Room, found = t.Room(code); !found {
		return false
	}
	r.Round, _ = t.LastRound(code)
	r.Room.Version++
	known, here := w.LiveCopy(code)
	r.known, r.here = cmp.Or(known, &State{}), here
	r.applyDue(t.Now())
	fn(r)
	r.save()
	return true
}

func (r *Tx) applyDue(now time.Time) {
	if r.here.Host && !now.Before(r.renewalDue()) {
		r.Room.HostUntil = now.Add(HostLease)
	}
	r.passDeadlines(now)
	if r.Phase() == Running && !now.Before(r.Round.Deadline) {
		r.endRound(r.Round.Deadline)
	}
	if !now.Before(r.Room.ExpiresAt) {
		r.finish(r.Room.ExpiresAt)
	}
	r.startRoundIfDue()
}

func (r *Tx) save() {
	r.hurryAbsentees()
	r.UpdateRoom(r.Room)
	if r.Room.Listed && (r.Round.Number == 0 || r.Round.StartedAt.Equal(r.Now())) {
		r.Announce(store.Change{Topic: store.WaitingChanged})
	}
}

func (r *Tx) putEntrant(e store.Entrant) {
	r.PutEntrant(e)
	r.StampEntrant(r.Room, e.Player)
	r.Room.RosterVersion = r.Room.Version
}

// rosterChanged has every node read all entrants again. It is for a change that
// putEntrant does not make.
func (r *Tx) rosterChanged() {
	r.RequireReread(r.Room)
	r.Room.RosterVersion = r.Room.Version
}

// entrants reads only what this node's copy lacks.
func (r *Tx) entrants() []store.Entrant {
	return r.known.reread(r.Tx.Tx, r.Room, r.writer.Node).Entrants()
}

func refused(format string, args ...any) error { return problem.New(problem.Refused, format, args...) }
