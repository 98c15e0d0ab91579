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

// pruneRooms deletes a room's games one by one, since it can hold 50,000. The
// room follows at once, so a pass that is cut short empties one room at most.
func (a *Arena) pruneRooms(ctx context.Context, before time.Time) (rooms, games int, err error) {
	type item struct{ game, room string }
	for {
		var listedRooms int
		deleted, err := listThenBatch(ctx, a, func(tx *store.Tx) (items []item) {
			listedRooms = 0
			for _, code := range tx.EndedRooms(before, listedAtOnce/10, a.inUse(tx).room) {
				if len(items) >= listedAtOnce {
					break
				}
				for _, id := range tx.RoomGameIDs(code) {
					items = append(items, item{game: id})
				}
				items, listedRooms = append(items, item{room: code}), listedRooms+1
			}
			return items
		}, func(t *txn, i item) int {
			if i.game != "" {
				return t.DeleteGame(i.game)
			}
			t.DeleteRoom(i.room)
			return 0
		})
		games += deleted
		if err != nil || listedRooms == 0 {
			return rooms, games, err
		}
		rooms += listedRooms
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
