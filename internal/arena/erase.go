package arena

import (
	"context"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/wake"
)

// Forget erases the player, but for nameless rows in rooms. The session goes on
// as someone who has only looked.
func (s *Session) Forget() error {
	var job store.Job
	err := s.leaveAccount(func(t *txn) error {
		job = store.Job{}
		t.DeleteAdmittedKeys(s.visitor.Key, t.Actor.ID) // even one who has only looked may have given the password
		if t.Actor.ID != 0 {
			job = t.beginErasure(t.Actor.ID)
		}
		return nil
	})
	if err != nil || job.Player == 0 {
		return err
	}
	return s.arena.followErasure(job)
}

// beginErasure takes away a locked player's name, keys and ranks at once. The rest is left to the job.
func (t *txn) beginErasure(player int64) store.Job {
	t.spendKeys(player, t.Keys(player))
	return t.BeginErasure(player)
}

// spendKeys notes the tries that a player has had against keys that are leaving, so that none gets a second.
func (t *txn) spendKeys(player int64, keys []store.Key) {
	for _, key := range keys {
		t.SpendDailies(key.Fingerprint, player, yesterday(t.Now()))
	}
	for _, try := range t.Tries(player) {
		t.spendTry(try, keys)
	}
}

func (t *txn) spendTry(try store.Try, keys []store.Key) {
	for _, key := range keys {
		t.SpendKey(store.SpentKey{Room: try.Room, Fingerprint: key.Fingerprint, Removed: try.Removed})
	}
}

// followErasure returns once no room shows the player's name. Nobody can reach the games outside
// rooms any longer, so if they are many it leaves them to the background.
func (a *Arena) followErasure(job store.Job) error {
	const few, begun = 200, "the player and its keys are erased"
	games, err := transaction.Fetch(a.db, func(tx *store.Tx) []string { return tx.GamesOutsideRooms(job.Player, few) })
	if err == nil && len(games) < few {
		return a.finishJob(job, begun)
	}
	defer wake.Nudge(a.jobsWaiting)
	return a.cutShort(eraseFromRooms(a.jobContext(), jobRun{a, job}), begun)
}

func erasePlayer(ctx context.Context, j jobRun) error {
	if err := eraseFromRooms(ctx, j); err != nil {
		return err
	}
	games := func(tx *store.Tx) []string { return tx.GamesOutsideRooms(j.Player, listedAtOnce) }
	if _, err := untilNoneLeft(ctx, j, games, (*txn).DeleteGame); err != nil {
		return err
	}
	return j.update(func(t *txn) { t.DeleteSeatless(j.Player) })
}

func eraseFromRooms(ctx context.Context, j jobRun) error {
	rooms := func(tx *store.Tx) []string { return tx.RoomsNaming(j.Player) }
	_, err := listThenBatch(ctx, j, rooms, func(t *txn, code string) int {
		room := t.lockRoom(code)
		if room.gone() {
			t.EraseEntrant(code, j.Player) // the name does not wait for the room's own job
			return 1
		}
		room.forget(j.Player)
		room.endRoundIfAllDone()
		room.save()
		return 1
	})
	return err
}
