// Package standings counts games into players' stored standings, keeps this
// node's copy of the leaderboards true to them, and wakes the screens that follow one.
package standings

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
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
	c.MarkIdle()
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

// Keys lists the leaderboards that have players, the busiest first.
func (c *Copy) Keys() []leaderboard.Key { return c.rankings.Load().Keys() }

// DropDaysBefore forgets the leaderboards of older dailies.
func (c *Copy) DropDaysBefore(day string) { c.rankings.Load().DropDaysBefore(day) }

func (c *Copy) noteChange() {
	c.version.Add(1)
	wake.Nudge(c.changed)
}

// MarkIdle makes provisional those who have gone too long without a game. Top does so
// first, and open screens need it called now and then.
func (c *Copy) MarkIdle() {
	if c.rankings.Load().MarkIdle(c.store.Now()) {
		c.noteChange()
	}
}

func entryOf(s store.Standing, now time.Time) leaderboard.Entry {
	e := leaderboard.Entry{
		Key: KeyOf(s), Player: s.Player, Name: s.Name, Guest: s.Guest,
		Games: s.Games, Wins: s.Wins, Counted: len(s.Recent), Reached: s.ReachedAt.UnixMicro(),
		Adjusted: s.Adjusted, Took: s.Took, ByGuesses: s.ByGuesses,
	}
	e.Idle = e.Reached <= leaderboard.IdleUpTo(now)
	for _, score := range s.Recent {
		e.Total += score
		if len(s.Adjusted) == 0 { // it was imported without its games, so the luck stays in
			e.Adjusted = append(e.Adjusted, skill.Thousandths(1000*score))
		}
	}
	if s.Day != "" {
		outcome := game.Lost
		if s.Wins > 0 {
			outcome = game.Won
		}
		e.Adjusted = []skill.Thousandths{views.Graded(s.Rules, outcome, e.Adjusted[0])}
	}
	return e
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
			entries[standing.Player] = append(entries[standing.Player], entryOf(standing, tx.Now()))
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

	loader := leaderboard.NewLoader()
	err := c.store.Snapshot(ctx, func(tx *store.Tx) error {
		tx.EachStanding(func(s store.Standing) { loader.Add(entryOf(s, tx.Now())) })
		tx.EachAccount(loader.Complete)
		return nil
	})
	rankings := loader.Rankings()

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
