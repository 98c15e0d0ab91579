package arena

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"codebreaker/internal/store"
	"codebreaker/internal/wake"
)

// MinRetain is the shortest that anything is kept.
const MinRetain = day

// cleanUp finishes renames and erasures, and applies Config.Retain: at the start, each hour,
// and when an erasure asks. Failures are logged, and it tries again next time.
func (a *Arena) cleanUp(ctx context.Context) {
	for ctx.Err() == nil {
		_ = a.finishRenames(ctx)
		if a.config.Retain > 0 {
			a.prune(ctx, a.config.Retain)
		}
		_ = a.finishErasures(ctx)
		alarm := a.store.At(a.store.Now().Add(time.Hour), func() { wake.Nudge(a.cleaning) })
		wake.Nudged(ctx, a.cleaning)
		alarm.Stop()
	}
}

// prune takes rooms first, since a guest stays for as long as any of their rooms.
func (a *Arena) prune(ctx context.Context, retain time.Duration) {
	before := a.store.Now().Add(-retain)
	rooms, roomGames, err1 := a.pruneRooms(ctx, before)
	games, err2 := untilNoneLeft(ctx, a,
		func(tx *store.Tx) []string { return tx.AbandonedGames(before, listedAtOnce, a.inUse(tx).player) },
		func(t *txn, id string) int { return t.DeleteAbandonedGame(id, before) })
	guests, err3 := untilNoneLeft(ctx, a,
		func(tx *store.Tx) []int64 { return tx.UnseenGuests(before, listedAtOnce, a.inUse(tx).player) },
		func(t *txn, player int64) int { return t.EraseUnseenGuest(player, before) })
	if rooms+roomGames+games+guests > 0 {
		a.log.Info("retention removed", "rooms", rooms, "room_games", roomGames, "abandoned_games", games, "guests", guests,
			"before", before.Format(time.RFC3339), "complete", cmp.Or(err1, err2, err3) == nil)
	}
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

// pruneRooms deletes a room's games before the room, since it can hold 50,000.
func (a *Arena) pruneRooms(ctx context.Context, before time.Time) (rooms, games int, err error) {
	for {
		var codes []string
		emptied, err := listThenBatch(ctx, a, func(tx *store.Tx) (ids []string) {
			for _, code := range tx.EndedRooms(before, listedAtOnce/10, a.inUse(tx).room) {
				if len(ids) < listedAtOnce {
					codes, ids = append(codes, code), append(ids, tx.RoomGameIDs(code)...)
				}
			}
			return ids
		}, (*txn).DeleteGame)
		var deleted int
		if err == nil {
			deleted, err = inBatches(ctx, a, codes, (*txn).DeleteRoom)
		}
		rooms, games = rooms+deleted, games+emptied
		if err != nil || len(codes) == 0 {
			return rooms, games, err
		}
	}
}

// noteSeen keeps a guest who signs in from being pruned.
func (s *Session) noteSeen(player store.Player) {
	if player.Guest && min(s.Now().Sub(player.SeenAt), s.Now().Sub(player.CreatedAt)) > time.Minute {
		_ = s.arena.update(func(t *txn) { // logged; a game or the next visit counts as well
			t.MarkSeen(player.ID)
		})
	}
}
