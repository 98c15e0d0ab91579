// Package standings counts games into players' stored standings, keeps this
// node's copy of the leaderboards true to them, and wakes the screens that follow one.
package standings

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/wake"
)

// Copy is this node's copy of every leaderboard. Each part of it is read and
// replaced under a lock, so an older reading never overwrites a newer one.
type Copy struct {
	store    *store.Store
	db       *transaction.Runner
	rankings atomic.Pointer[leaderboard.Rankings]
	version  atomic.Uint64 // goes up when any leaderboard changes
	changed  chan struct{} // wakes Followers.Run

	reloading sync.Mutex     // held during a Reload
	swapping  sync.RWMutex   // held for writing, briefly, as that begins and ends
	players   [64]sync.Mutex // by player id, for one player's standings

	mu sync.Mutex
	// readDuringReload may be newer than what Reload reads. It is nil at other times.
	readDuringReload map[int64][]leaderboard.Entry
}

// NewCopy returns a Copy that is empty until Reload.
func NewCopy(s *store.Store, db *transaction.Runner) *Copy {
	c := &Copy{store: s, db: db, changed: make(chan struct{}, 1)}
	c.rankings.Store(leaderboard.New())
	return c
}

// Top returns a leaderboard's first rows, and one player's.
func (c *Copy) Top(key leaderboard.Key, limit int, player int64) views.Top {
	return views.Top{Leaderboard: c.firstRows(key, limit), Own: c.rowOf(key, player)}
}

func (c *Copy) firstRows(key leaderboard.Key, limit int) *views.Leaderboard {
	rows, players := c.rankings.Load().Top(key, limit)
	return &views.Leaderboard{Key: key, Rows: rows, Players: players}
}

func (c *Copy) rowOf(key leaderboard.Key, player int64) leaderboard.Row {
	row, _ := c.rankings.Load().Find(key, player)
	return row
}

// Keys lists the leaderboards that have players, the busiest first, but for those by skill.
func (c *Copy) Keys() []leaderboard.Key { return c.rankings.Load().Keys() }

// DropDaysBefore forgets the leaderboards of older dailies.
func (c *Copy) DropDaysBefore(day string) { c.rankings.Load().DropDaysBefore(day) }

func (c *Copy) noteChange() {
	c.version.Add(1)
	wake.Nudge(c.changed)
}

// appendEntries adds a standing's lines: the plain one, and the one by skill.
func appendEntries(entries []leaderboard.Entry, s store.Standing) []leaderboard.Entry {
	entry := leaderboard.Entry{
		Key: KeyOf(s), Player: s.Player, Name: s.Name, Guest: s.Guest,
		Games: s.Games, Wins: s.Wins, Counted: len(s.Recent), Reached: s.ReachedAt.UnixMicro(),
	}
	for _, score := range s.Recent {
		entry.Total += score
	}
	entries = append(entries, entry)
	if len(s.Adjusted) == 0 {
		return entries
	}
	entry.Key.Skill, entry.Adjusted = true, s.Adjusted
	return append(entries, entry)
}

// ReloadPlayers reads some players' standings again, in one query.
func (c *Copy) ReloadPlayers(players ...int64) error {
	c.swapping.RLock()
	defer c.swapping.RUnlock()
	var locks []uint64
	for _, player := range players {
		locks = append(locks, uint64(player)%uint64(len(c.players)))
	}
	slices.Sort(locks) // one order for everyone, so no deadlock
	for _, i := range slices.Compact(locks) {
		c.players[i].Lock()
		defer c.players[i].Unlock()
	}

	entries := map[int64][]leaderboard.Entry{}
	err := c.db.Read(func(tx *store.Tx) error {
		for _, standing := range tx.Standings(players...) {
			entries[standing.Player] = appendEntries(entries[standing.Player], standing)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, player := range players {
		c.mu.Lock()
		if c.readDuringReload != nil {
			c.readDuringReload[player] = entries[player]
		}
		c.mu.Unlock()
		if c.rankings.Load().Set(player, entries[player]) {
			c.noteChange()
		}
	}
	return nil
}

// Reload builds all leaderboards beside the ones in use. That can take seconds,
// so games go on ending meanwhile, and their standings are carried over.
func (c *Copy) Reload(ctx context.Context) error {
	c.reloading.Lock()
	defer c.reloading.Unlock()
	c.swapping.Lock()
	c.readDuringReload = map[int64][]leaderboard.Entry{}
	c.swapping.Unlock()

	rankings := leaderboard.New()
	err := c.store.Snapshot(ctx, func(tx *store.Tx) error {
		var entries []leaderboard.Entry
		tx.EachStanding(func(s store.Standing) {
			entries = appendEntries(entries[:0], s)
			for _, entry := range entries {
				rankings.Add(entry)
			}
		})
		return nil
	})

	c.swapping.Lock()
	defer c.swapping.Unlock()
	newer := c.readDuringReload
	c.readDuringReload = nil
	if err != nil {
		return err
	}
	for player, entries := range newer {
		rankings.Set(player, entries)
	}
	c.rankings.Store(rankings)
	c.noteChange()
	return nil
}
