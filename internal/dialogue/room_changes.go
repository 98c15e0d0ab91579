package dialogue

import (
	"cmp"
	"maps"
	"slices"
	"weak"

	"codebreaker/game"
	"codebreaker/internal/arena"
)

// changes is what differs between two states of a room. Numbers are places in the
// later one's Players.
type changes struct {
	left   []arena.RoomPlayer
	joined []int
	moves  []move
}

// move says that a player has new rows, or has finished, or both.
type move struct {
	player int
	from   int // the first new row
	done   bool
}

// changesBetween compares two states once, for all who go from the one to the other.
// The key is weak, or each state would keep every earlier one alive.
func changesBetween(before, after *arena.Room) changes {
	if before == after {
		return changes{}
	}
	return arena.Remember(&after.Memo, weak.Make(before), func() changes { return compare(before, after) })
}

func compare(before, after *arena.Room) (c changes) {
	known := make(map[int]arena.RoomPlayer, len(before.Players))
	for _, player := range before.Players {
		known[player.Seat] = player
	}
	for i, player := range after.Players {
		was, found := known[player.Seat]
		delete(known, player.Seat)
		if !found || was.Name != player.Name && player.Name != "" { // an erased player keeps a nameless row
			c.joined = append(c.joined, i)
		}
		if before.Round != after.Round {
			was = arena.RoomPlayer{}
		}
		done := finished(player) && !finished(was)
		if done || len(player.Rows) > len(was.Rows) {
			c.moves = append(c.moves, move{player: i, from: len(was.Rows), done: done})
		}
	}
	for _, seat := range slices.Sorted(maps.Keys(known)) {
		c.left = append(c.left, known[seat])
	}
	slices.SortFunc(c.joined, func(i, j int) int { return cmp.Compare(after.Players[i].Seat, after.Players[j].Seat) })
	return c
}

func finished(player arena.RoomPlayer) bool { return player.InRound && player.Outcome != game.Playing }
