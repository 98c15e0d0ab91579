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
	for {
		_ = a.finishRenames(ctx)
		if a.config.Retain > 0 {
			a.prune(ctx, a.config.Retain)
		}
		_ = a.finishErasures(ctx)
		alarm := a.store.At(a.store.Now().Add(time.Hour), func() { wake.Nudge(a.cleaning) })
		select {
		case <-ctx.Done():
			alarm.Stop()
			return
		case <-a.cleaning:
			alarm.Stop()
		}
	}
}

// prune takes rooms first, since a guest stays for as long as any of their rooms.
func (a *Arena) prune(ctx context.Context, retain time.Duration) {
	before := a.store.Now().Add(-retain)
	rooms, roomGames, err1 := a.pruneRooms(ctx, before)
	games, err2 := untilNoneLeft(ctx, a, func(tx *store.Tx) []string {
		inUse := a.inUse(tx)
		return tx.AbandonedGames(before, listedAtOnce, func(player int64) bool { return inUse[fmt.Sprint(player)] })
	}, func(t *txn, id string) int { return t.DeleteAbandonedGame(id, before) })
	guests, err3 := untilNoneLeft(ctx, a, func(tx *store.Tx) []int64 {
		inUse := a.inUse(tx)
		return tx.UnseenGuests(before, listedAtOnce, func(player int64) bool { return inUse[fmt.Sprint(player)] })
	}, func(t *txn, player int64) int { return t.EraseUnseenGuest(player, before) })
	if rooms+roomGames+games+guests > 0 {
		a.log.Info("retention removed", "rooms", rooms, "room_games", roomGames, "abandoned_games", games, "guests", guests,
			"before", before.Format(time.RFC3339), "complete", cmp.Or(err1, err2, err3) == nil)
	}
}

// inUse holds the ids of the players, and the codes of the rooms, that anyone on
// any node is connected as or sits in.
func (a *Arena) inUse(tx *store.Tx) map[string]bool {
	used := map[string]bool{}
	for _, c := range append(a.roster.Connections(), tx.OtherConnections(a.store.Node())...) {
		used[c.Person], used[c.Room] = true, true
	}
	return used
}

func (a *Arena) pruneRooms(ctx context.Context, before time.Time) (rooms, games int, err error) {
	// A room can hold 50,000 games, so each is an item, and the room comes after them.
	type item struct{ game, room string }
	var found []item
	for {
		_, err = listThenBatch(ctx, a, func(tx *store.Tx) []item {
			inUse := a.inUse(tx)
			found = nil
			for _, code := range tx.EndedRooms(before, listedAtOnce/10, func(code string) bool { return inUse[code] }) {
				for _, id := range tx.RoomGameIDs(code) {
					found = append(found, item{game: id})
				}
				found = append(found, item{room: code})
				if len(found) >= listedAtOnce {
					break
				}
			}
			return found
		}, func(t *txn, i item) int {
			if i.game != "" {
				return t.DeleteGame(i.game)
			}
			return t.DeleteRoom(i.room)
		})
		if err != nil || len(found) == 0 {
			return rooms, games, err
		}
		for _, i := range found {
			if i.game != "" {
				games++
			} else {
				rooms++
			}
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
