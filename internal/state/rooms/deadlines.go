package rooms

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Where entrants do their own work, each can have their own deadline. The room stays open
// until the last. Its round holds the next one to come, so those before that have been applied.

// furthestDeadline is how far ahead a deadline may lie. It may be at the end of that day.
const furthestDeadline = 180 * day

// DeadlineAt works out a deadline that has been typed, and checks it.
func DeadlineAt(when typed.When, now time.Time, zone *time.Location) (time.Time, error) {
	at, err := when.At(now, zone)
	today := now.In(zone).Format("2006-01-02 15:04") + " in " + zone.String()
	switch {
	case err != nil:
		return at, problem.New(problem.Usage, "%v", err)
	case at.Sub(now) < time.Second:
		return at, problem.New(problem.Usage, "that due date is in the past; it is now %s", today)
	case at.Sub(now) >= furthestDeadline+day:
		return at, problem.New(problem.Usage, "that due date is more than 180 days ahead; it is now %s", today)
	}
	return at.UTC().Truncate(time.Microsecond), nil
}

// deadlineOf is an entrant's, in the room's zone. The zero entrant has everyone's.
func (p Progress) deadlineOf(e store.Entrant) time.Time {
	return cmp.Or(e.OwnDueAt, p.Room.DueAt, p.Round.Deadline).In(typed.Zone(p.Room.Zone))
}

// closedEarlyFor reports whether an entrant's deadline has been applied while the room went on for others.
func (p Progress) closedEarlyFor(e store.Entrant) bool {
	return !p.Room.DueAt.IsZero() && cmp.Or(e.OwnDueAt, p.Room.DueAt).Before(p.Round.Deadline)
}

// forEntrant is the room as if an entrant's deadline were its only one.
func (p Progress) forEntrant(e store.Entrant) Progress {
	if p.closedEarlyFor(e) {
		due := p.deadlineOf(e)
		p.Round.EndedAt, p.Room.EndedAt, p.Room.ExpiresAt = due, due, due
	}
	return p
}

// ClosedFor reports whether the room has ended, for all or for this player.
func (st *State) ClosedFor(player int64) bool {
	e, _ := st.Entrant(player)
	return st.forEntrant(e).Ended()
}

// passDeadlines applies those that have come, except the last, which ends the room.
func (r *Tx) passDeadlines(now time.Time) {
	for r.Phase() == Running && !r.Room.DueAt.IsZero() && !now.Before(r.Round.Deadline) &&
		r.Round.Deadline.Before(r.Room.ExpiresAt) {
		passed, entrants := r.Round.Deadline, r.entrants()
		for _, e := range entrants {
			if r.deadlineOf(e).Equal(passed) {
				r.loseOpenGame(e, passed)
			}
		}
		r.awaitNextDeadline(entrants, passed)
	}
}

func (r *Tx) loseOpenGame(e store.Entrant, at time.Time) {
	if g, found := r.UnfinishedGameIn(r.Room.Code, e.Player); found {
		g.Outcome, g.PlayedAt, g.RoomVersion = game.Lost, at, r.Room.Version
		r.UpdateGame(g)
		r.NoteEnded(g)
	}
}

func (r *Tx) awaitNextDeadline(entrants []store.Entrant, after time.Time) {
	r.Round.Deadline = r.Room.ExpiresAt
	for _, due := range r.deadlines(entrants) {
		if due.After(after) && due.Before(r.Round.Deadline) {
			r.Round.Deadline = due
		}
	}
	r.UpdateRound(r.Round)
}

// deadlines has everyone's, and a zero time for each entrant who has none of their own.
func (r *Tx) deadlines(entrants []store.Entrant) []time.Time {
	all := []time.Time{r.Room.DueAt}
	for _, e := range entrants {
		all = append(all, e.OwnDueAt)
	}
	return all
}

// setDue is the action that gives everyone, or the entrant whom the order names, a new deadline.
func (r *Tx) setDue(order Order) (result OrderResult, err error) {
	if !r.Room.OwnWork() {
		return result, refused("only an assignment has a due date; extend gives a %s more time", r.Room.Kind)
	}
	zone := cmp.Or(order.Zone, r.Room.Zone)
	at, err := DeadlineAt(order.Due, r.Now(), typed.Zone(zone))
	if err != nil {
		return result, err
	}
	var one store.Entrant
	if order.Name == "" && order.Number == 0 {
		r.Room.Zone = zone
	} else if one, err = r.entrantNamed(order, false); err != nil {
		return result, err
	}
	result = OrderResult{Name: one.Name, Deadline: at.In(typed.Zone(zone))}
	result.Later = r.moveDeadline(at, one.Player)
	return result, nil
}

// moveDeadline moves one player's deadline or, for 0, everyone's, and opens the room again if it has
// ended. Entrants whose own deadline is later than everyone's keep it, and are counted.
func (r *Tx) moveDeadline(at time.Time, player int64) (later int) {
	// A room that the host ended stays closed for those who are given no new time.
	keep := func(due time.Time) time.Time {
		if r.Ended() && due.After(r.Room.EndedAt) {
			return r.Room.EndedAt
		}
		return due
	}
	entrants := r.Entrants(r.Room.Code)
	if player == 0 {
		r.Room.DueAt = at
	} else {
		r.Room.DueAt = keep(cmp.Or(r.Room.DueAt, r.Round.Deadline))
	}
	for i, e := range entrants {
		due := keep(e.OwnDueAt)
		if e.Player == player {
			due = at
		} else if player == 0 && !due.After(at) {
			due = time.Time{}
		}
		if !due.Equal(e.OwnDueAt) {
			entrants[i].OwnDueAt = due
			r.putEntrant(entrants[i])
		}
		if player == 0 && !due.IsZero() {
			later++
		}
	}
	r.Room.ExpiresAt = slices.MaxFunc(r.deadlines(entrants), time.Time.Compare)
	r.Room.EndedAt, r.Round.EndedAt = time.Time{}, time.Time{}
	r.awaitNextDeadline(entrants, r.Now())
	r.rosterChanged() // nobody was told of those who left while it was over
	return later
}
