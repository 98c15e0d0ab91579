package arena

import (
	"slices"

	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/standings"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/wake"
)

// follower is a Session as standings.Followers sees it.
type follower Session

func (f *follower) PlayerID() int64 { return (*Session)(f).playerID() }
func (f *follower) Wake()           { wake.Nudge(f.changed) }

// Top returns a leaderboard's first rows, from memory.
func (s *Session) Top(key leaderboard.Key, limit int) views.Top {
	return s.arena.leaderboards.Top(key, limit, s.playerID())
}

// Leaderboards lists those that have players, the busiest first. Dailies' are left out.
func (s *Session) Leaderboards() []leaderboard.Key {
	return slices.DeleteFunc(s.arena.leaderboards.Keys(), func(key leaderboard.Key) bool { return key.Day != "" })
}

// Follow has Changed fire when Live has something new. See [standings.Followers.Follow].
func (s *Session) Follow(key leaderboard.Key, rows int, same standings.SameOnScreen) views.Live {
	return s.arena.followers.Follow((*follower)(s), key, rows, same)
}

// Unfollow stops the wakes that Follow began.
func (s *Session) Unfollow() { s.arena.followers.Unfollow((*follower)(s)) }

// Live returns what is followed. Without a Follow the leaderboard is empty.
func (s *Session) Live() views.Live { return s.arena.followers.Live((*follower)(s)) }
