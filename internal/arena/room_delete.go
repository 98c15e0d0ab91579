package arena

import (
	"context"

	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

func roomGone(code string) error {
	return problem.New(problem.NotFound, "there is no room %s any longer", code)
}

// beginDeletion makes a room vanish at once, and returns how many games it had. It can
// hold 50,000, so unless they are few they are left to a job.
func (r *roomTxn) beginDeletion() (games int) {
	const few = 20
	if r.gone() {
		return 0
	}
	r.end()
	r.save()
	job, games := r.BeginRoomDeletion(r.Room.Code), r.CountRoomGames(r.Room.Code)
	if games < few {
		r.FinishRoomDeletion(job)
	}
	return games
}

func deleteRoom(ctx context.Context, j jobs.Job) error {
	games := func(tx *store.Tx) []string { return tx.RoomGameIDs(j.Subject, jobs.ListedAtOnce) }
	if _, err := jobs.UntilNoneLeft(ctx, j, games, (*transaction.Tx).DeleteGame); err != nil {
		return err
	}
	return j.Update(func(t *transaction.Tx) { t.FinishRoomDeletion(j.Job) })
}
