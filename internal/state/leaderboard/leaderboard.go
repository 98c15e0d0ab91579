// Package leaderboard ranks players in memory, one board for each set of rules.
// An update and a player's own rank each take O(log n).
//
// Provisional players come after the others. Within each group the lower
// average wins, then more games, then who got there first. A skill board goes
// by the mean of adjusted guesses in place of the average.
package leaderboard

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

// Established is the number of games at which a player stops being provisional.
const Established = 10

// Key names a board.
type Key struct {
	Rules game.Rules
	Bots  bool
	Day   string // "" except on a daily's board; must sort by date
	Skill bool   // ranks by adjusted guesses; never with a Day
}

// Entry is one player's standing on one board.
type Entry struct {
	Key            Key
	Player         int64
	Name           string
	Guest          bool
	Games, Wins    int
	Total, Counted int   // guesses summed over the last Counted (at most 20) games
	Reached        int64 // when this standing was reached, in Unix microseconds
	// Adjusted is the last (at most 50) games on a skill board. There must be one.
	Adjusted []skill.Thousandths
}

// Row is a line of a board. Ranks start at 1 and are never shared.
type Row struct {
	Rank        int
	Player      int64
	Name        string
	Average     float64
	Games, Wins int
	Provisional bool
	Skill       skill.Summary // zero except on a skill board
}

// Boards holds every board. It is safe for concurrent use.
type Boards struct {
	mu      sync.RWMutex
	boards  map[Key]*board
	players map[int64][]standing
}

type board struct {
	key   Key
	order tree
}

// New returns an empty set of boards.
func New() *Boards {
	return &Boards{boards: map[Key]*board{}, players: map[int64][]standing{}}
}

// Add puts an entry on its board, in place of the player's earlier one there.
func (b *Boards) Add(e Entry) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.put(e)
}

// Set replaces all of a player's entries, on every board, in one step; nil
// erases the player. It reports whether anything changed.
func (b *Boards) Set(player int64, entries []Entry) (changed bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// One player can be on thousands of boards, so neither list is searched.
	left := make(map[*board]standing, len(b.players[player]))
	for _, s := range b.players[player] {
		left[s.board] = s
	}
	for _, e := range entries {
		e.Player = player
		on := b.boards[e.Key]
		if left[on] != newStanding(on, e) && b.put(e) {
			changed = true
		}
		delete(left, on)
	}
	b.withdraw(player, func(s standing) bool {
		if _, gone := left[s.board]; !gone {
			return false
		}
		s.board.order.remove(s.sortKey)
		if s.board.order.size == 0 {
			delete(b.boards, s.board.key)
		}
		changed = true
		return true
	})
	return changed
}

// Top returns a board's first n rows, and how many players it has.
func (b *Boards) Top(key Key, n int) (rows []Row, players int) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	board := b.boards[key]
	if board == nil {
		return nil, 0
	}
	n = min(max(n, 0), board.order.size)
	rows = slices.Grow(rows, n)
	for index, key := range board.order.appendLowest(make([]sortKey, 0, n), n) {
		rows = append(rows, b.standing(board, key.player).row(index+1))
	}
	return rows, board.order.size
}

// Find returns a player's row, if the player is on that board.
func (b *Boards) Find(key Key, player int64) (Row, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	s := b.standing(b.boards[key], player)
	if s == nil {
		return Row{}, false
	}
	return s.row(s.board.order.rank(s.sortKey) + 1), true
}

// Keys lists the plain boards that have players, those with the most first.
// Boards of one size always come in the same order.
func (b *Boards) Keys() []Key {
	type sized struct {
		key     Key
		players int
	}
	b.mu.RLock()
	boards := make([]sized, 0, len(b.boards))
	for key, board := range b.boards {
		if !key.Skill {
			boards = append(boards, sized{key, board.order.size})
		}
	}
	b.mu.RUnlock()

	slices.SortFunc(boards, func(x, y sized) int {
		return cmp.Or(cmp.Compare(y.players, x.players), compareKeys(x.key, y.key))
	})
	keys := make([]Key, len(boards))
	for index, board := range boards {
		keys[index] = board.key
	}
	return keys
}

// DropDaysBefore forgets the daily boards of earlier days.
func (b *Boards) DropDaysBefore(day string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for key, board := range b.boards {
		if key.Day == "" || key.Day >= day {
			continue
		}
		for _, member := range board.order.appendLowest(nil, math.MaxInt) {
			b.withdraw(member.player, func(s standing) bool { return s.board == board })
		}
		delete(b.boards, key)
	}
}

func (b *Boards) standing(on *board, player int64) *standing {
	standings := b.players[player]
	for index := range standings {
		if standings[index].board == on {
			return &standings[index]
		}
	}
	return nil
}

func (b *Boards) put(e Entry) (changed bool) {
	on := b.boards[e.Key]
	if on == nil {
		on = &board{key: e.Key}
		b.boards[e.Key] = on
	}
	next := newStanding(on, e)
	switch current := b.standing(on, e.Player); {
	case current == nil:
		b.players[e.Player] = append(b.players[e.Player], next)
	case *current == next:
		return false
	default:
		on.order.remove(current.sortKey)
		*current = next
	}
	on.order.insert(next.sortKey)
	return true
}

// withdraw forgets those of a player's standings for which gone is true.
func (b *Boards) withdraw(player int64, gone func(standing) bool) {
	before := b.players[player]
	switch after := slices.DeleteFunc(before, gone); {
	case len(after) == 0:
		delete(b.players, player)
	case len(after) < len(before):
		b.players[player] = after
	}
}

func compareKeys(x, y Key) int {
	return cmp.Or(
		cmp.Compare(x.Day, y.Day),
		cmp.Compare(bit(x.Bots), bit(y.Bots)),
		cmp.Compare(x.Rules.Variant, y.Rules.Variant),
		cmp.Compare(x.Rules.Length, y.Rules.Length),
		cmp.Compare(x.Rules.Symbols, y.Rules.Symbols),
		cmp.Compare(bit(x.Rules.NoRepeats), bit(y.Rules.NoRepeats)),
		cmp.Compare(x.Rules.Limit, y.Rules.Limit),
	)
}
