package arena

import (
	"context"

	"codebreaker/internal/rules/days"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// Forget erases the player, but for nameless rows in rooms. The session goes on
// as someone who has only looked.
func (s *Session) Forget() error {
	var job store.Job
	err := s.leaveAccount(func(t *transaction.Tx) error {
		job = store.Job{}
		t.DeleteAdmittedKeys(s.visitor.Key, t.Actor.ID) // even one who has only looked may have given the password
		if t.Actor.ID != 0 {
			job = beginErasure(t, t.Actor.ID)
		}
		return nil
	})
	if err != nil || job.Player == 0 {
		return err
	}
	return s.arena.followErasure(job)
}

// beginErasure takes away a locked player's name, keys and ranks at once. The rest is left to the job.
func beginErasure(t *transaction.Tx, player int64) store.Job {
	spendKeys(t, player, t.Keys(player))
	return t.BeginErasure(player)
}

// spendKeys notes the tries that a player has had against keys that are leaving, so that none gets a second.
func spendKeys(t *transaction.Tx, player int64, keys []store.Key) {
	for _, key := range keys {
		t.SpendDailies(key.Fingerprint, player, days.Before(t.Now()))
	}
	for _, try := range t.Tries(player) {
		t.SpendTry(try, keys)
	}
}

// followErasure returns once no room shows the player's name. Nobody can reach the games outside
// rooms any longer, so if they are many it leaves them to the background.
func (a *Arena) followErasure(job store.Job) error {
	const few, begun = 200, "the player and its keys are erased"
	games, err := transaction.Fetch(a.db, func(tx *store.Tx) []string { return tx.GamesOutsideRooms(job.Player, few) })
	if err == nil && len(games) < few {
		return a.jobs.Finish(job, begun)
	}
	return a.jobs.Begin(job, a.eraseFromRooms, begun)
}

func (a *Arena) erasePlayer(ctx context.Context, j jobs.Job) error {
	if err := a.eraseFromRooms(ctx, j); err != nil {
		return err
	}
	games := func(tx *store.Tx) []string { return tx.GamesOutsideRooms(j.Player, jobs.ListedAtOnce) }
	if _, err := jobs.UntilNoneLeft(ctx, j, games, (*transaction.Tx).DeleteGame); err != nil {
		return err
	}
	return j.Update(func(t *transaction.Tx) { t.DeleteSeatless(j.Player) })
}

func (a *Arena) eraseFromRooms(ctx context.Context, j jobs.Job) error {
	rooms := func(tx *store.Tx) []string { return tx.RoomsNaming(j.Player) }
	_, err := jobs.ListThenBatch(ctx, j, rooms, func(t *transaction.Tx, code string) int {
		a.writer.ErasePlayer(t, code, j.Player)
		return 1
	})
	return err
}
