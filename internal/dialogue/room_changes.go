package dialogue

import (
	"cmp"
	"maps"
	"slices"
	"weak"

	"codebreaker/game"
	"codebreaker/internal/rooms"
	"codebreaker/internal/views"
)

// changes is what differs between two states of a room. Numbers are places in the
// later one's Players.
type changes struct {
	left   []rooms.Player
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
func changesBetween(before, after *rooms.Room) changes {
	if before == after {
		return changes{}
	}
	return views.Remember(&after.Memo, weak.Make(before), func() changes { return compare(before, after) })
}

func compare(before, after *rooms.Room) (c changes) {
	known := make(map[int]rooms.Player, len(before.Players))
	for _, player := range before.Players {
		known[player.Number] = player
	}
	for i, player := range after.Players {
		was, found := known[player.Number]
		delete(known, player.Number)
		if !found || was.Name != player.Name && player.Name != "" { // an erased player keeps a nameless row
			c.joined = append(c.joined, i)
		}
		if before.Round != after.Round {
			was = rooms.Player{}
		}
		done := finished(player) && !finished(was)
		if done || len(player.Rows) > len(was.Rows) {
			c.moves = append(c.moves, move{player: i, from: len(was.Rows), done: done})
		}
	}
	for _, seat := range slices.Sorted(maps.Keys(known)) {
		c.left = append(c.left, known[seat])
	}
	slices.SortFunc(c.joined, func(i, j int) int { return cmp.Compare(after.Players[i].Number, after.Players[j].Number) })
	return c
}

func finished(player rooms.Player) bool { return player.InRound && player.Outcome != game.Playing }
