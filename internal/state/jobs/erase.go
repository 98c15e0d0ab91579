package jobs

import (
	"context"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// FinishErasure returns once no room shows the erased player's name. Nobody can reach the
// games outside rooms any longer, so if they are many it leaves them to Run.
func (r *Runner) FinishErasure(job store.Job) error {
	const few, begun = 200, "the player and its keys are erased"
	games, err := transaction.Fetch(r.config.DB, func(tx *store.Tx) []string {
		return tx.GamesOutsideRooms(job.Player, few)
	})
	if err == nil && len(games) < few {
		return r.Finish(job, begun)
	}
	defer r.Wake()
	return r.leaveToRun(r.job(job).InRooms(r.ctx, r.config.Rooms.ErasePlayer), begun)
}

// erasePlayer is the work of an EraseJob.
func erasePlayer(ctx context.Context, j Job) error {
	if err := j.InRooms(ctx, j.Rooms.ErasePlayer); err != nil {
		return err
	}
	games := func(tx *store.Tx) []string { return tx.GamesOutsideRooms(j.Player, ListedAtOnce) }
	if _, err := untilNoneLeft(ctx, j, games, (*transaction.Tx).DeleteGame); err != nil {
		return err
	}
	return j.Update(func(t *transaction.Tx) { t.DeleteSeatless(j.Player) })
}

func deleteRoom(ctx context.Context, j Job) error {
	games := func(tx *store.Tx) []string { return tx.RoomGameIDs(j.Subject, ListedAtOnce) }
	if _, err := untilNoneLeft(ctx, j, games, (*transaction.Tx).DeleteGame); err != nil {
		return err
	}
	return j.Update(func(t *transaction.Tx) { t.FinishRoomDeletion(j.Job) })
}
