package leaderboard

import (
	"math"
	"time"
)

// IdleDays is how long a player stays established on a leaderboard without a game on it.
const IdleDays = 30

// IdleUpTo is the latest Reached that is idle at a time.
func IdleUpTo(now time.Time) int64 { return now.Add(-IdleDays * 24 * time.Hour).UnixMicro() }

// MarkIdle makes provisional those who have become idle by now, and reports whether there were any.
// It is cheap enough to call before every reading.
func (r *Rankings) MarkIdle(now time.Time) (changed bool) {
	upTo := IdleUpTo(now)
	r.mu.RLock()
	due := r.oldest <= upTo
	r.mu.RUnlock()
	if !due {
		return false
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.oldest = math.MaxInt64
	for _, on := range r.byKey {
		for on.established.size > 0 {
			first := on.established.appendLowest(nil, 1)[0]
			if first.reached > upTo {
				r.oldest = min(r.oldest, first.reached)
				break
			}
			s := r.standing(on, first.player)
			s.leave()
			s.score |= behind
			s.enter()
			changed = true
		}
	}
	return changed
}

func (s *standing) canIdle() bool { return s.ranking.key.Day == "" && s.score&behind == 0 }

// byAge is the standing's key among the established.
func (s *standing) byAge() sortKey { return sortKey{reached: s.reached, player: s.player} }
