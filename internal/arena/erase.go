package arena

import (
	"cmp"

	"codebreaker/internal/rules/days"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// Forget erases the player, but for nameless rows in rooms. The session goes on
// as someone who has only looked.
func (s *Session) Forget() error {
	var job store.Job
	err := s.leaveAccount(func(t *transaction.Tx) error {
		job = store.Job{}
		if err := cmp.Or(notForPupils(t.Actor, "erase it"), checkNotLastTeacher(t.Tx, t.Actor)); err != nil {
			return err
		}
		t.DeleteAdmittedKeys(s.visitor.Key, t.Actor.ID) // even one who has only looked may have given the password
		if t.Actor.ID != 0 {
			job = BeginErasure(t, t.Actor.ID)
		}
		return nil
	})
	if err != nil || job.Player == 0 {
		return err
	}
	return s.arena.jobs.FinishErasure(job)
}

// BeginErasure takes away a locked player's name, keys and ranks at once. Pass the job,
// which does the rest, to jobs.Runner.FinishErasure.
func BeginErasure(t *transaction.Tx, player int64) store.Job {
	spendKeys(t, player, t.Keys(player))
	return t.BeginErasure(player)
}

// UnlinkKeys takes every key from a locked player. The tries that the player has had stay used.
func UnlinkKeys(t *transaction.Tx, player int64) {
	keys := t.Keys(player)
	spendKeys(t, player, keys)
	for _, key := range keys {
		t.DeleteKey(player, key.Fingerprint)
	}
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
