// Package kinds names what a game can be part of, and holds the three choices
// that make a room. A kind of room is only a name for one set of choices.
package kinds

import (
	"maps"
	"slices"
	"time"
)

// Kind is stored, and is the `kind` of JSON events.
type Kind string

// The kinds. All but the first two are rooms.
const (
	Solo       Kind = "solo"
	Daily      Kind = "daily"
	Race       Kind = "race"
	Duel       Kind = "duel"
	Challenge  Kind = "challenge"
	Assignment Kind = "assignment"
)

// Choices say how a room is played. Every combination works. They are stored
// with the room, so it keeps them when those of its kind change.
type Choices struct {
	// SharedClock is the pace: everyone plays each round together, and it ends once all have finished.
	// Otherwise the room is open until one deadline, and each entrant goes at their own pace.
	SharedClock bool
	// SharedSecret gives everyone the same secret in a round. Otherwise each player has their own.
	SharedSecret bool
	// RanksByAdjusted is the scoring: by mean adjusted guesses. Otherwise it is by rounds solved, then guesses.
	RanksByAdjusted bool
}

// Preset is what a new room of a kind gets.
type Preset struct {
	Choices      Choices
	MaxRounds    int
	MaxRoundTime time.Duration
}

const day = 24 * time.Hour

var presets = map[Kind]Preset{
	Race:       {Choices{SharedClock: true}, 50, day},
	Duel:       {Choices{SharedClock: true}, 1, day},
	Challenge:  {Choices{SharedSecret: true, RanksByAdjusted: true}, 1, 7 * day},
	Assignment: {Choices{RanksByAdjusted: true}, 100, 181 * day}, // to the end of the 180th day
}

// Rooms lists the kinds of room.
func Rooms() []Kind { return slices.Sorted(maps.Keys(presets)) }

// IsRoom reports whether games of this kind are played in a room.
func (k Kind) IsRoom() bool { return presets[k] != Preset{} }

// Preset is zero for a kind that is not a room.
func (k Kind) Preset() Preset { return presets[k] }

// ComputerLevels lists the levels of a room's computer player, weakest first.
func ComputerLevels() []string { return []string{"easy", "medium", "hard", "perfect"} }
