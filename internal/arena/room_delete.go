package arena

import (
	"context"

	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

func deleteRoom(ctx context.Context, j jobs.Job) error {
	games := func(tx *store.Tx) []string { return tx.RoomGameIDs(j.Subject, jobs.ListedAtOnce) }
	if _, err := jobs.UntilNoneLeft(ctx, j, games, (*transaction.Tx).DeleteGame); err != nil {
		return err
	}
	return j.Update(func(t *transaction.Tx) { t.FinishRoomDeletion(j.Job) })
}
