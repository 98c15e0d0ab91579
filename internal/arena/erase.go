package arena

import (
	"cmp"
	"context"

	"codebreaker/internal/store"
	"codebreaker/internal/wake"
)

// listedAtOnce bounds the ids that a large job holds in memory.
const listedAtOnce = 2000

// Forget erases the player, but for nameless rows in rooms. The session goes on
// as someone who has only looked.
func (s *Session) Forget() error {
	var id int64
	err := s.leaveAccount(func(t *txn) error {
		id = t.player.ID
		t.DeleteAdmittedKeys(s.visitor.Key, id) // even one who has only looked may have given the password
		if id != 0 {
			t.beginErasure(id)
		}
		return nil
	})
	if err != nil || id == 0 {
		return err
	}
	return s.arena.followUpErasure(context.WithoutCancel(s.ctx), id)
}

// beginErasure takes away a locked player's name, keys, ranks and part in open
// rooms at once. The rest may be large, and is left to followUpErasure.
func (t *txn) beginErasure(player int64) {
	for _, room := range t.spendKeys(player, t.Keys(player)) {
		room.forget(player)
		room.endRoundIfAllDone()
		room.save()
	}
	t.BeginErasure(player)
}

// spendKeys notes the tries that a player has had against keys that are leaving.
// It returns the player's open rooms, locked, for the caller to save.
func (t *txn) spendKeys(player int64, keys []store.Key) (locked []*roomTxn) {
	for _, key := range keys {
		t.SpendDailies(key.Fingerprint, player, yesterday(t.Now()))
	}
	for _, code := range t.RoomCodes(player, false) {
		room := t.lockRoom(code)
		room.spendKeys(player, keys)
		locked = append(locked, room)
	}
	return locked
}

// followUpErasure leaves to the background what would keep someone waiting:
// games, which nobody can reach any longer, beyond the first few.
func (a *Arena) followUpErasure(ctx context.Context, player int64) error {
	const few = 200
	finished, err := a.continueErasure(ctx, player, few)
	if !finished {
		wake.Nudge(a.cleaning)
	}
	return err
}

// continueErasure deletes up to so many games. It can be repeated, on any node.
func (a *Arena) continueErasure(ctx context.Context, player int64, most int) (finished bool, err error) {
	_, err = listThenBatch(ctx, a, func(tx *store.Tx) []string { return tx.RoomCodes(player, true) }, func(t *txn, code string) int {
		room := t.lockRoom(code)
		room.forget(player)
		room.save()
		return 1
	})
	if err != nil {
		return false, err
	}
	deleted, err := listThenBatch(ctx, a, func(tx *store.Tx) []string { return tx.GamesOutsideRooms(player, most) }, (*txn).DeleteGame)
	if err != nil || deleted == most {
		return false, err
	}
	err = a.update(func(t *txn) { finished = t.FinishErasure(player) })
	return finished && err == nil, err
}

// finishErasures completes those that were large, or were cut short.
func (a *Arena) finishErasures(ctx context.Context) error {
	players, err := fetch(a, (*store.Tx).Erasures)
	for _, player := range players {
		for finished := false; !finished && err == nil; {
			finished, err = a.continueErasure(ctx, player, listedAtOnce)
			err = cmp.Or(err, ctx.Err())
		}
	}
	return err
}
