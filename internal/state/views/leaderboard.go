package views

import (
	"slices"

	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/presence"
)

// Leaderboard is the first rows of one. It is shared and never changes.
type Leaderboard struct {
	Key     leaderboard.Key
	Rows    []leaderboard.Row
	Players int
	Memo    Memo
}

// Top is a leaderboard as one player sees it.
type Top struct {
	Leaderboard *Leaderboard
	Own         leaderboard.Row // Rank is 0 if the player is not on it
}

// Rows returns the leaderboard's rows, and the player's own if it is below them.
func (t Top) Rows() []leaderboard.Row {
	rows := t.Leaderboard.Rows
	if t.Own.Rank > len(rows) {
		return append(slices.Clip(rows), t.Own)
	}
	return rows
}

// Live is what a screen follows, as it is now. Leaderboard and Crowd are shared,
// and stay the same pointers for as long as they say the same.
type Live struct {
	Top
	Crowd *presence.Crowd
}
