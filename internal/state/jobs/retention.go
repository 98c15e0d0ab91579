package jobs

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// MinRetain is the shortest that anything is kept.
const MinRetain = 24 * time.Hour

// Prune removes the rooms, abandoned games, guests and unused classes that are older than retain; with 0, none.
// It takes rooms first, since a guest stays for as long as any of their rooms.
func (r *Runner) Prune(ctx context.Context, retain time.Duration) error {
	if retain == 0 {
		return nil
	}
	before := r.config.Store.Now().Add(-retain)
	rooms, roomGames, err1 := r.pruneRooms(ctx, before)
	games, err2 := untilNoneLeft(ctx, r.config.DB,
		func(tx *store.Tx) []string { return tx.AbandonedGames(before, ListedAtOnce, r.inUse(tx).player) },
		func(t *transaction.Tx, id string) int { return t.DeleteAbandonedGame(id, before) })
	guests, err3 := untilNoneLeft(ctx, r.config.DB,
		func(tx *store.Tx) []int64 { return tx.UnseenGuests(before, ListedAtOnce, r.inUse(tx).player) },
		func(t *transaction.Tx, player int64) int { return t.EraseUnseenGuest(player, before) })
	classes, err4 := ListThenBatch(ctx, r.config.DB,
		func(tx *store.Tx) []string { return tx.UnusedClasses(before, r.inUse(tx).player) },
		func(t *transaction.Tx, code string) int { return t.DeleteUnusedClass(code, before) })
	err := cmp.Or(err1, err2, err3, err4, r.FinishAll(ctx))
	if rooms+roomGames+games+guests+classes > 0 {
		r.config.Log.Info("retention removed", "rooms", rooms, "room_games", roomGames, "abandoned_games", games,
			"guests", guests, "classes", classes, "before", before.Format(time.RFC3339), "complete", err == nil)
	}
	return err
}

// inUse holds the ids of the players who are connected to any node, and the codes of the rooms that they are in.
type inUse map[string]bool

func (u inUse) player(id int64) bool  { return u[fmt.Sprint(id)] }
func (u inUse) room(code string) bool { return u[code] }

func (r *Runner) inUse(tx *store.Tx) inUse {
	used := inUse{}
	for _, c := range r.config.Connections(tx) {
		used[c.Person], used[c.Room] = true, true
	}
	return used
}

// pruneRooms takes a few at a time, since someone may enter one that was not in use when it was listed.
func (r *Runner) pruneRooms(ctx context.Context, before time.Time) (rooms, games int, err error) {
	ended := func(tx *store.Tx) []string { return tx.EndedRooms(before, ListedAtOnce/10, r.inUse(tx).room) }
	for {
		codes, err := transaction.Fetch(r.config.DB, ended)
		if err != nil || len(codes) == 0 {
			return rooms, games, err
		}
		deleted, err := InBatches(ctx, r.config.DB, codes, r.config.Rooms.BeginDeletion)
		if err != nil {
			return rooms, games + deleted, err
		}
		rooms, games = rooms+len(codes), games+deleted
		if err := r.FinishAll(ctx); err != nil {
			return rooms, games, err
		}
	}
}
