package rooms

import (
	"cmp"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// ErasePlayer lets a room go on without a player who is being erased. A row in the
// standings stays, since others' ranks rest on it; any other seat goes.
func (w *Writer) ErasePlayer(t *transaction.Tx, code string, player int64) {
	found := w.update(t, code, func(r *Tx) {
		r.rosterChanged()
		e, _ := r.Entrant(code, player)
		g, unfinished := r.UnfinishedGameIn(code, player)
		switch {
		case r.Round.Number == 0 || !r.lists(e, r.HasGamesIn(code, player)):
			r.DeleteEntrant(code, player)
		case unfinished:
			g.Outcome, g.PlayedAt, g.RoomVersion = game.Quit, r.Now(), r.Room.Version
			r.UpdateGame(g)
		}
		r.EraseEntrant(code, player)
		if r.Room.Host == player {
			r.Room.Host = 0
			if r.Phase() == Gathering {
				r.endNow()
			}
		}
		r.endRoundIfAllDone()
	})
	if !found {
		t.EraseEntrant(code, player) // the name does not wait for the job that deletes the room
	}
}

// FollowRename gives a player's seat their account's new name. It leaves alone a name
// that does not contain the old one, such as the one in a teacher's list.
func (w *Writer) FollowRename(t *transaction.Tx, code string, player store.Player, oldName string) {
	w.update(t, code, func(r *Tx) {
		r.rosterChanged() // the host's name is read with the roster
		e, _ := r.Entrant(code, player.ID)
		if strings.Contains(names.Fold(e.Name), names.Fold(cmp.Or(names.WithoutMark(oldName), oldName))) {
			e.Name = r.distinctName(player.Name, notRemoved(r.Entrants(code), player.ID))
			r.putEntrant(e)
		}
	})
}

// SetVoided voids a game in a room, or restores it, and brings the room's stored
// result up to date. It returns 1 if the game changed, and else 0.
func (w *Writer) SetVoided(t *transaction.Tx, g store.GameRef, voided bool) (changed int) {
	w.update(t, g.Room, func(r *Tx) {
		changed = t.SetVoided(g.ID, voided, r.Room.Version)
		r.storeResult()
	})
	return changed
}

// endForDeletion is the first half of the host's delete. Those who are in the room are told that
// it has ended, which they would not be if it vanished in the same write.
func (r *Tx) endForDeletion(order Order) (OrderResult, error) {
	otherHasPlayed := func(e store.Entrant) bool { return !r.Room.IsHostSeat(e) && r.HasGamesIn(e.Room, e.Player) }
	if !r.Room.PlayedAlone() && slices.ContainsFunc(r.entrants(), otherHasPlayed) {
		return OrderResult{}, refused("others have played in %s %s, and their results stay; room %[2]s end closes it",
			r.Room.Kind, r.Room.Code)
	}
	if order.Yes {
		r.endNow()
	}
	return OrderResult{Deletion: &Deletion{len(r.entrants()), r.CountRoomGames(r.Room.Code), order.Yes}}, nil
}

// Deletion is what a host's delete takes, or would take.
type Deletion struct {
	Seats, Games int
	Done         bool
}

// BeginDeletion makes a room vanish at once, and returns how many games it had. It can
// hold 50,000, so unless they are few they are left to a job.
func (w *Writer) BeginDeletion(t *transaction.Tx, code string) (games int) {
	const few = 20
	if !w.update(t, code, (*Tx).endNow) {
		return 0
	}
	job, games := t.BeginRoomDeletion(code), t.CountRoomGames(code)
	if games < few {
		t.FinishRoomDeletion(job)
	}
	return games
}
