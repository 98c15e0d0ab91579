// Package kinds says what a game can be part of, and how each kind of room
// behaves. Other packages ask for a trait, and never for a room's kind.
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

// Traits is how a kind of room behaves.
type Traits struct {
	// SharedClock has everyone play each round together, from a start to a
	// deadline. Without it the room is open from the first, and each entrant's
	// clock starts on joining.
	SharedClock bool
	// SharedSecret gives everyone the same secret in a round.
	SharedSecret bool
	// EndsWhenAllDone ends a round before its deadline.
	EndsWhenAllDone bool
	// RevealsOnFinish shows the secret to whoever wins or uses every guess.
	// Everyone else sees it once the round has ended.
	RevealsOnFinish bool
	// Rematches lets the entrants follow a finished room with another like it.
	Rematches bool
	// Paired has the server seat the entrants and start the round. There is no
	// host, nobody else gets in, and one who has finished waits only briefly for
	// one who is away.
	Paired bool
	// PlayedAlone has each entrant go through the rounds at their own pace, before
	// one deadline, and be told nothing of the others meanwhile.
	PlayedAlone bool
	// RanksByAdjusted orders the standings by mean adjusted guesses, which is fair
	// when secrets differ. It needs PlayedAlone.
	RanksByAdjusted bool

	MaxRounds    int
	MaxRoundTime time.Duration
}

const day = 24 * time.Hour

var rooms = map[Kind]Traits{
	Race:       {SharedClock: true, SharedSecret: true, EndsWhenAllDone: true, Rematches: true, MaxRounds: 50, MaxRoundTime: day},
	Duel:       {SharedClock: true, SharedSecret: true, EndsWhenAllDone: true, Paired: true, MaxRounds: 1, MaxRoundTime: day},
	Challenge:  {SharedSecret: true, RevealsOnFinish: true, MaxRounds: 1, MaxRoundTime: 7 * day},
	Assignment: {PlayedAlone: true, RanksByAdjusted: true, MaxRounds: 100, MaxRoundTime: 181 * day}, // to the end of the 180th day
}

// Rooms lists the kinds of room.
func Rooms() []Kind { return slices.Sorted(maps.Keys(rooms)) }

// IsRoom reports whether games of this kind are played in a room.
func (k Kind) IsRoom() bool {
	_, found := rooms[k]
	return found
}

// Traits is zero for a kind that is no room.
func (k Kind) Traits() Traits { return rooms[k] }

// RivalLevels lists the levels of a room's computer player, weakest first.
func RivalLevels() []string { return []string{"easy", "medium", "hard", "perfect"} }
