package arena

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// MinRetain is the shortest that anything is kept.
const MinRetain = day

// prune takes rooms first, since a guest stays for as long as any of their rooms. With 0 it keeps everything.
func (a *Arena) prune(ctx context.Context, retain time.Duration) error {
	if retain == 0 {
		return nil
	}
	before := a.store.Now().Add(-retain)
	rooms, roomGames, err1 := a.pruneRooms(ctx, before)
	games, err2 := jobs.UntilNoneLeft(ctx, a.db,
		func(tx *store.Tx) []string { return tx.AbandonedGames(before, jobs.ListedAtOnce, a.inUse(tx).player) },
		func(t *transaction.Tx, id string) int { return t.DeleteAbandonedGame(id, before) })
	guests, err3 := jobs.UntilNoneLeft(ctx, a.db,
		func(tx *store.Tx) []int64 { return tx.UnseenGuests(before, jobs.ListedAtOnce, a.inUse(tx).player) },
		func(t *transaction.Tx, player int64) int { return t.EraseUnseenGuest(player, before) })
	err := cmp.Or(err1, err2, err3, a.jobs.FinishAll(ctx))
	if rooms+roomGames+games+guests > 0 {
		a.log.Info("retention removed", "rooms", rooms, "room_games", roomGames, "abandoned_games", games, "guests", guests,
			"before", before.Format(time.RFC3339), "complete", err == nil)
	}
	return err
}

// inUse holds the ids of the players, and the codes of the rooms, that anyone on
// any node is connected as or sits in.
type inUse map[string]bool

func (u inUse) player(id int64) bool  { return u[fmt.Sprint(id)] }
func (u inUse) room(code string) bool { return u[code] }

func (a *Arena) inUse(tx *store.Tx) inUse {
	used := inUse{}
	for _, c := range append(a.roster.Connections(), tx.OtherConnections(a.store.Node())...) {
		used[c.Person], used[c.Room] = true, true
	}
	return used
}

// pruneRooms takes a few at a time, since someone may enter one that was not in use when it was listed.
func (a *Arena) pruneRooms(ctx context.Context, before time.Time) (rooms, games int, err error) {
	for {
		codes, err := transaction.Fetch(a.db, func(tx *store.Tx) []string { return tx.EndedRooms(before, jobs.ListedAtOnce/10, a.inUse(tx).room) })
		if err != nil || len(codes) == 0 {
			return rooms, games, err
		}
		deleted, err := jobs.InBatches(ctx, a.db, codes, func(t *transaction.Tx, code string) int { return a.writer.BeginDeletion(t, code) })
		if err != nil {
			return rooms, games + deleted, err
		}
		rooms, games = rooms+len(codes), games+deleted
		if err := a.jobs.FinishAll(ctx); err != nil {
			return rooms, games, err
		}
	}
}

// noteSeen keeps a guest who signs in from being pruned.
func (s *Session) noteSeen(player store.Player) {
	if player.Guest && min(s.Now().Sub(player.SeenAt), s.Now().Sub(player.CreatedAt)) > time.Minute {
		_ = s.arena.db.Update(func(t *transaction.Tx) { // logged; a game or the next visit counts as well
			t.MarkSeen(player.ID)
		})
	}
}
