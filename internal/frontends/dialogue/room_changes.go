package dialogue

import (
	"cmp"
	"slices"
	"weak"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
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
	for from, i := range after.Pairs(before) {
		var was rooms.Player
		if from >= 0 {
			was = before.Players[from]
		}
		if i < 0 {
			c.left = append(c.left, was)
			continue
		}
		player := after.Players[i]
		if from < 0 || was.Name != player.Name && player.Name != "" { // an erased player keeps a nameless row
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
	slices.SortFunc(c.moves, func(a, b move) int { return cmp.Compare(a.player, b.player) })
	return c
}

func finished(player rooms.Player) bool { return player.InRound && player.Outcome != game.Playing }
