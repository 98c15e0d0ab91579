package arena

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"codebreaker/internal/state/pairing"
	"codebreaker/internal/state/presence"
	"codebreaker/internal/tools/wake"
)

const (
	// Followers are looked at in turn, a few each turnPause, so that redrawing
	// them is a steady trickle beside the guesses. Lost time is not made up: on a
	// server that is short of CPU, onlookers wait and players do not.
	turnPause     = 5 * time.Millisecond
	fewestATurn   = 10
	turnsInASweep = 300 // under two seconds, with the pause after it
	sweepPause    = 50 * time.Millisecond
	// lookingTime stretches that pause for each follower who had nothing new.
	lookingTime = 40 * time.Microsecond

	// More writes than these under way are a queue of guesses, to which followers give way.
	fewWrites, mostTurnsSkipped = 8, 12

	largeCrowd = 200
)

// Crowd is who is on, across all nodes.
type Crowd = presence.Crowd

// Live is what a session follows, as it is now. Board and Crowd are shared, and
// stay the same pointers for as long as they say the same.
type Live struct {
	Top
	Crowd *Crowd

	offers *[]pairing.Offer
}

// boardView is a board cut to a number of rows.
type boardView struct {
	key  BoardKey
	rows int
}

// SameOnScreen reports whether a screen would show two states of a board alike.
// It is called from another goroutine.
type SameOnScreen func(a, b Top) bool

type following struct {
	view boardView
	same SameOnScreen
	seen Live
	turn uint64 // its place in every sweep
}

type sharedBoard struct {
	board   *Board
	version uint64
}

// live keeps open screens up to date with the boards and the crowd.
type live struct {
	dirty chan struct{}

	mu        sync.Mutex
	lastTurn  uint64
	version   uint64 // goes up when any board changes
	shared    map[boardView]sharedBoard
	followers map[*Session]*following
}

func newLive() live {
	return live{dirty: make(chan struct{}, 1), shared: map[boardView]sharedBoard{}, followers: map[*Session]*following{}}
}

func (l *live) signal() { wake.Nudge(l.dirty) }

func (l *live) boardsChanged() {
	l.mu.Lock()
	l.version++
	l.mu.Unlock()
	l.signal()
}

// Follow has Changed fire when the first rows of a board, the player's own row
// or the crowd differ from what Live last returned, unless same, if set, says
// that the difference would not show. A large crowd counts only
// for a follower of no rows, and once it has changed by a hundredth. It replaces
// the last Follow.
func (s *Session) Follow(key BoardKey, rows int, same SameOnScreen) Live {
	l := &s.arena.live
	l.mu.Lock()
	if l.followers[s] == nil {
		l.lastTurn++
		l.followers[s] = &following{turn: l.lastTurn}
	}
	l.followers[s].view, l.followers[s].same = boardView{key, rows}, same
	l.mu.Unlock()
	return s.Live()
}

// Unfollow stops the wakes that Follow began.
func (s *Session) Unfollow() {
	l := &s.arena.live
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.followers, s)
}

// Live returns what is followed. Without a Follow the board is empty.
func (s *Session) Live() Live {
	l := &s.arena.live
	l.mu.Lock()
	defer l.mu.Unlock()
	f := l.followers[s]
	if f == nil {
		f = &following{}
	}
	f.seen = s.look(f.view)
	return f.seen
}

// look is called with the lock of live held.
func (s *Session) look(view boardView) Live {
	const kept = 256
	l := &s.arena.live
	shared := l.shared[view]
	if shared.board == nil || shared.version != l.version {
		now, last := s.arena.board(view.key, view.rows), shared.board
		if last == nil || now.Players != last.Players || !slices.Equal(now.Rows, last.Rows) {
			shared.board = now
		}
		if len(l.shared) > kept+len(l.followers) {
			clear(l.shared)
		}
		shared.version = l.version
		l.shared[view] = shared
	}
	return Live{Top: Top{Board: shared.board, Own: s.ownRow(view.key)}, Crowd: s.arena.roster.Crowd(), offers: s.arena.waiting.Offers()}
}

func (s *Session) isBehind() bool {
	l := &s.arena.live
	l.mu.Lock()
	defer l.mu.Unlock()
	f := l.followers[s]
	if f == nil {
		return false
	}
	now := s.look(f.view)
	return now.Top != f.seen.Top && (f.same == nil || f.seen.Board == nil || !f.same(f.seen.Top, now.Top)) ||
		f.missesCrowd(now.Crowd) || f.view.rows == 0 && now.offers != f.seen.offers
}

// missesCrowd spares a large crowd's screens a redraw for everyone who comes or
// goes. Beside a board the count is a detail, and waits for the board to change.
func (f *following) missesCrowd(now *Crowd) bool {
	seen := f.seen.Crowd
	if seen == nil || min(now.Online, seen.Online) < largeCrowd {
		return now != seen
	}
	return f.view.rows == 0 && max(now.Online-seen.Online, seen.Online-now.Online) >= now.Online/100
}

func (a *Arena) wakeFollowers(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-a.live.dirty:
		}
		unchanged := a.sweepFollowers(ctx)
		wake.After(ctx, sweepPause+lookingTime*time.Duration(unchanged))
	}
}

// sweepFollowers wakes each follower who is behind, and counts the others.
func (a *Arena) sweepFollowers(ctx context.Context) (unchanged int) {
	turns := time.NewTicker(turnPause)
	defer turns.Stop()
	followers, woken := a.live.inTurn(), 0
	aTurn := max(fewestATurn, len(followers)/turnsInASweep)
	for _, s := range followers {
		if ctx.Err() != nil || !s.isBehind() {
			continue
		}
		wake.Nudge(s.changed)
		woken++
		if woken%aTurn == 0 {
			wake.NextTurn(turns)
			for skipped := 0; skipped < mostTurnsSkipped && a.outages.WritesUnderWay() > fewWrites; skipped++ {
				<-turns.C
			}
		}
	}
	return len(followers) - woken
}

func (l *live) inTurn() []*Session {
	type follower struct {
		session *Session
		turn    uint64
	}
	l.mu.Lock()
	all := make([]follower, 0, len(l.followers))
	for s, f := range l.followers {
		all = append(all, follower{s, f.turn})
	}
	l.mu.Unlock()
	slices.SortFunc(all, func(a, b follower) int { return cmp.Compare(a.turn, b.turn) })
	sessions := make([]*Session, len(all))
	for i, f := range all {
		sessions[i] = f.session
	}
	return sessions
}
