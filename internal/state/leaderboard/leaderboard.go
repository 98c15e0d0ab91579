// Package leaderboard ranks players in memory, one leaderboard for each set of rules.
// An update and a player's own rank each take O(log n).
//
// Provisional players come after the others. Within each group the lower mean of
// adjusted guesses wins, then more games, then who got there first. A daily goes
// by its one game's adjusted guesses, and then by the time that it took.
package leaderboard

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

// Established is the number of games at which a player stops being provisional.
const Established = 10

// AverageGames is how many of a player's latest games make the average that is shown beside their skill.
const AverageGames = 20

// SkillGames is how many of a player's latest games make their skill.
const SkillGames = 50

// Score is the number of guesses that a finished game counts as.
func Score(rules game.Rules, outcome game.Outcome, guesses int) int {
	if outcome == game.Won {
		return guesses
	}
	return rules.LossScore()
}

// Key names a leaderboard.
type Key struct {
	Rules game.Rules
	Bots  bool
	Day   string // "" except on a daily's leaderboard; must sort by date
	// Exact is for a reader who may see the daily's code. Others get its adjusted guesses to the nearest
	// half, since the exact figure of a first-guess win, or of a known strategy, narrows the code down.
	Exact bool
}

// stored is the key under which the leaderboard is kept, whoever reads it.
func (k Key) stored() Key { return Key{Rules: k.Rules, Bots: k.Bots, Day: k.Day} }

// Entry is one player's standing on one leaderboard.
type Entry struct {
	Key            Key
	Player         int64
	Name           string
	Guest          bool
	Games, Wins    int
	Total, Counted int   // guesses summed over the last Counted (at most 20) games
	Reached        int64 // when this standing was reached, in Unix microseconds
	Idle           bool  // see MarkIdle
	// Adjusted is the last (at most 50) games. There must be one.
	Adjusted []skill.Thousandths

	Took      time.Duration // on a daily
	ByGuesses bool          // the daily was begun under a release that ranked it so
}

// Row is a line of a leaderboard. Ranks start at 1 and are never shared.
type Row struct {
	Rank        int
	Player      int64
	Name        string
	Average     float64
	Games, Wins int
	Provisional bool
	Skill       skill.Summary
}

// Rankings holds every leaderboard. It is safe for concurrent use.
type Rankings struct {
	mu      sync.RWMutex
	byKey   map[Key]*ranking
	players map[int64]*standingList
	oldest  int64 // no established standing was reached before this
}

// standingList is one player's standings. Most players have one or two, and a slice
// would double the size of the map.
type standingList struct {
	standing
	next *standingList
}

type ranking struct {
	key         Key
	order       tree
	established tree // the players who can become idle, by when they last played
}

// New returns an empty set of leaderboards.
func New() *Rankings {
	return &Rankings{byKey: map[Key]*ranking{}, players: map[int64]*standingList{}}
}

// Set replaces all of a player's entries, on every leaderboard, in one step; nil
// erases the player. It reports whether anything changed.
func (r *Rankings) Set(player int64, entries []Entry) (changed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// One player can be on thousands of leaderboards, so neither list is searched.
	before := map[*ranking]standing{}
	for s := r.players[player]; s != nil; s = s.next {
		before[s.ranking] = s.standing
	}
	delete(r.players, player)
	for _, e := range entries {
		e.Player = player
		s := r.add(e)
		last, found := before[s.ranking]
		delete(before, s.ranking)
		if last == *s {
			continue
		}
		if found {
			last.leave()
		}
		s.enter()
		changed = true
	}
	for on, s := range before {
		s.leave()
		if on.order.size == 0 {
			delete(r.byKey, on.key)
		}
	}
	return changed || len(before) > 0
}

// Top returns a leaderboard's first n rows, and how many players it has.
func (r *Rankings) Top(key Key, n int) (rows []Row, players int) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	ranking := r.byKey[key.stored()]
	if ranking == nil {
		return nil, 0
	}
	n = min(max(n, 0), ranking.order.size)
	rows = slices.Grow(rows, n)
	for index, place := range ranking.order.appendLowest(make([]sortKey, 0, n), n) {
		rows = append(rows, r.standing(ranking, place.player).row(key, index+1))
	}
	return rows, ranking.order.size
}

// Find returns a player's row, if the player is on that leaderboard.
func (r *Rankings) Find(key Key, player int64) (Row, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	s := r.standing(r.byKey[key.stored()], player)
	if s == nil {
		return Row{}, false
	}
	return s.row(key, s.ranking.order.rank(s.sortKey)+1), true
}

// Keys lists the leaderboards that have players, those with the most first.
// Those of one size always come in the same order.
func (r *Rankings) Keys() []Key {
	type sized struct {
		key     Key
		players int
	}
	r.mu.RLock()
	rankings := make([]sized, 0, len(r.byKey))
	for key, ranking := range r.byKey {
		rankings = append(rankings, sized{key, ranking.order.size})
	}
	r.mu.RUnlock()

	slices.SortFunc(rankings, func(x, y sized) int {
		return cmp.Or(cmp.Compare(y.players, x.players), compareKeys(x.key, y.key))
	})
	keys := make([]Key, len(rankings))
	for index, ranking := range rankings {
		keys[index] = ranking.key
	}
	return keys
}

// DropDaysBefore forgets the daily leaderboards of earlier days.
func (r *Rankings) DropDaysBefore(day string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for key, ranking := range r.byKey {
		if key.Day == "" || key.Day >= day {
			continue
		}
		for _, member := range ranking.order.appendLowest(nil, math.MaxInt) {
			r.withdraw(ranking, member.player)
		}
		delete(r.byKey, key)
	}
}

func (r *Rankings) standing(on *ranking, player int64) *standing {
	for s := r.players[player]; s != nil; s = s.next {
		if s.ranking == on {
			return &s.standing
		}
	}
	return nil
}

// add puts an entry in its player's list. The caller puts it in the trees.
func (r *Rankings) add(e Entry) *standing {
	on := r.byKey[e.Key]
	if on == nil {
		on = &ranking{key: e.Key}
		r.byKey[e.Key] = on
	}
	s := &standingList{newStanding(on, e), r.players[e.Player]}
	r.players[e.Player] = s
	if s.canIdle() {
		r.oldest = min(r.oldest, s.reached)
	}
	return &s.standing
}

// withdraw takes a leaderboard that a player is on out of their list.
func (r *Rankings) withdraw(on *ranking, player int64) {
	first := r.players[player]
	at := &first
	for (*at).ranking != on {
		at = &(*at).next
	}
	*at = (*at).next
	r.players[player] = first
	if first == nil {
		delete(r.players, player)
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
