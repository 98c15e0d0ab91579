package rooms

import (
	"cmp"
	"slices"
	"weak"

	"codebreaker/game"
	"codebreaker/internal/state/views"
)

// Changes is what happened between two views of a room. A round can both begin
// and end between them.
type Changes struct {
	RoundBegan bool
	RoundEnded bool
	NewPhase   bool
	Extended   bool // the round's deadline moved later or, in a room that is played alone, either way
	Hurried    bool // it moved earlier, because a player is away

	before, after *Room
}

// Since compares the room with an earlier view of it.
func (r *Room) Since(before *Room) Changes {
	began, running, wasRunning := r.Round > before.Round, r.Phase == Running, before.Phase == Running
	moved := r.Deadline.After(before.Deadline) || r.PlayedAlone && r.Deadline.Before(before.Deadline)
	return Changes{
		RoundBegan: began,
		RoundEnded: !running && (began || wasRunning),
		NewPhase:   r.Phase != before.Phase,
		Extended:   running && wasRunning && !began && moved,
		Hurried:    r.Hurried && (!before.Hurried || r.Deadline.Before(before.Deadline)),
		before:     before, after: r,
	}
}

// BeforeRounds is the room with its players and nothing that they have played.
// A newcomer learns of the round so far by comparing the room with it.
func (r *Room) BeforeRounds() *Room {
	return &Room{Players: r.Players, Phase: Gathering, places: r.places}
}

// PlayerChanges is who left, joined and moved.
type PlayerChanges struct {
	Left   []Player
	Joined []int // indexes in the later view's Players
	Moves  []Move
}

// Move says that a player has new rows, or has finished, or both.
type Move struct {
	Player   int // an index in the later view's Players
	FirstRow int // the first new one
	Finished bool
}

// Players compares every player, once for all connections that have the same two views.
func (c Changes) Players() PlayerChanges {
	if c.before == c.after {
		return PlayerChanges{}
	}
	// The key is weak, or each view would keep every earlier one alive.
	return views.Remember(&c.after.Memo, weak.Make(c.before), c.comparePlayers)
}

// comparePlayers walks both views in the order of joining, which is that of Number.
func (c Changes) comparePlayers() (changes PlayerChanges) {
	earlier := make([]*Player, 0, len(c.before.Players))
	for _, i := range c.before.places {
		if i >= 0 && !c.before.Players[i].Removed {
			earlier = append(earlier, &c.before.Players[i])
		}
	}
	for _, i := range c.after.places {
		if i < 0 || c.after.Players[i].Removed {
			continue
		}
		var was Player
		player := c.after.Players[i]
		for ; len(earlier) > 0 && earlier[0].Number < player.Number; earlier = earlier[1:] {
			changes.Left = append(changes.Left, *earlier[0])
		}
		stayed := len(earlier) > 0 && earlier[0].Number == player.Number
		if stayed {
			was, earlier = *earlier[0], earlier[1:]
		}
		if !stayed || was.Name != player.Name && player.Name != "" { // an erased player keeps a nameless row
			changes.Joined = append(changes.Joined, i)
		}
		if c.before.Round != c.after.Round {
			was = Player{}
		}
		finished := player.finished() && !was.finished()
		if finished || len(player.Rows) > len(was.Rows) {
			changes.Moves = append(changes.Moves, Move{Player: i, FirstRow: len(was.Rows), Finished: finished})
		}
	}
	for _, player := range earlier {
		changes.Left = append(changes.Left, *player)
	}
	slices.SortFunc(changes.Moves, func(a, b Move) int { return cmp.Compare(a.Player, b.Player) })
	return changes
}

func (p Player) finished() bool { return p.InRound && p.Outcome != game.Playing }
