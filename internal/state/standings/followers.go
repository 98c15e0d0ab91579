package standings

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/presence"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/wake"
)

const (
	// Followers are looked at in turn, a few each turnPause, so that redrawing
	// them is a steady trickle beside the guesses. Lost time is not made up: on a
	// server that is short of CPU, onlookers wait and players do not.
	turnPause     = 5 * time.Millisecond
	fewestPerTurn = 10
	turnsPerSweep = 300 // under two seconds, with the pause after it
	sweepPause    = 50 * time.Millisecond
	// lookingTime stretches that pause for each follower who had nothing new.
	lookingTime = 40 * time.Microsecond

	largeCrowd = 200
)

// Follower is a connection whose screen shows a leaderboard, or the crowd.
type Follower interface {
	PlayerID() int64
	Wake() // must not block
}

// SameOnScreen reports whether a screen would show two states of a leaderboard
// alike. It is called from another goroutine.
type SameOnScreen func(a, b views.Top) bool

// window is a leaderboard cut to a number of rows.
type window struct {
	key  leaderboard.Key
	rows int
}

type following struct {
	who        Follower
	window     window
	same       SameOnScreen
	seen       views.Live
	seenOffers uint64
	turn       uint64 // its place in every sweep
}

type sharedRows struct {
	leaderboard *views.Leaderboard
	version     uint64 // of the Copy
}

// Followers keeps open screens up to date with the leaderboards and the crowd.
type Followers struct {
	leaderboards *Copy
	crowd        func() *presence.Crowd
	offers       atomic.Uint64 // goes up when those who wait for an opponent change

	mu       sync.Mutex
	lastTurn uint64
	swept    uint64 // the version of the Copy as the last sweep began
	shared   map[window]sharedRows
	all      map[Follower]*following
}

// NewFollowers returns the one set of followers of a Copy. Run wakes them.
func NewFollowers(c *Copy, crowd func() *presence.Crowd) *Followers {
	return &Followers{leaderboards: c, crowd: crowd, shared: map[window]sharedRows{}, all: map[Follower]*following{}}
}

// CrowdChanged says that someone has come, gone or been renamed.
func (fs *Followers) CrowdChanged() { wake.Nudge(fs.leaderboards.changed) }

// OffersChanged says that others now wait for an opponent. It wakes the followers of no rows.
func (fs *Followers) OffersChanged() {
	fs.offers.Add(1)
	wake.Nudge(fs.leaderboards.changed)
}

// Follow has who woken when the first rows of a leaderboard, their own row or
// the crowd differ from what Live last returned. If same is set, it can say that
// the difference would not show. It replaces the last Follow.
func (fs *Followers) Follow(who Follower, key leaderboard.Key, rows int, same SameOnScreen) views.Live {
	fs.mu.Lock()
	if fs.all[who] == nil {
		fs.lastTurn++
		fs.all[who] = &following{who: who, turn: fs.lastTurn}
	}
	fs.all[who].window, fs.all[who].same = window{key, rows}, same
	fs.mu.Unlock()
	return fs.Live(who)
}

// Unfollow stops the wakes that Follow began.
func (fs *Followers) Unfollow(who Follower) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	delete(fs.all, who)
}

// Live returns what is followed. Without a Follow the leaderboard is empty.
func (fs *Followers) Live(who Follower) views.Live {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.all[who]
	if f == nil {
		f = &following{}
	}
	f.seenOffers, f.seen = fs.offers.Load(), fs.current(who, f.window)
	return f.seen
}

// current is called with the lock held.
func (fs *Followers) current(who Follower, w window) views.Live {
	const kept = 256
	shared, version := fs.shared[w], fs.leaderboards.version.Load()
	if shared.leaderboard == nil || shared.version != version {
		now, last := fs.leaderboards.firstRows(w.key, w.rows), shared.leaderboard
		if last == nil || now.Players != last.Players || !slices.Equal(now.Rows, last.Rows) {
			shared.leaderboard = now
		}
		if len(fs.shared) > kept+len(fs.all) {
			clear(fs.shared)
		}
		shared.version = version
		fs.shared[w] = shared
	}
	top := views.Top{Leaderboard: shared.leaderboard, Own: fs.leaderboards.rowOf(w.key, who.PlayerID())}
	return views.Live{Top: top, Crowd: fs.crowd()}
}

func (fs *Followers) isBehind(who Follower) bool {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.all[who]
	if f == nil {
		return false
	}
	now := fs.current(who, f.window)
	return now.Top != f.seen.Top && (f.same == nil || f.seen.Leaderboard == nil || !f.same(f.seen.Top, now.Top)) ||
		f.missesCrowd(now.Crowd) || f.missesOffers(fs.offers.Load())
}

func (f *following) missesOffers(now uint64) bool { return f.window.rows == 0 && now != f.seenOffers }

// missesCrowd spares a large crowd's screens a redraw for everyone who comes or
// goes: it must change by a hundredth. Beside a leaderboard the count is a
// detail, and waits for the rows to change.
func (f *following) missesCrowd(now *presence.Crowd) bool {
	seen := f.seen.Crowd
	if seen == nil || min(now.Online, seen.Online) < largeCrowd {
		return now != seen
	}
	return f.window.rows == 0 && max(now.Online-seen.Online, seen.Online-now.Online) >= now.Online/100
}

// Run wakes followers who are behind, until ctx ends.
func (fs *Followers) Run(ctx context.Context) {
	for wake.Nudged(ctx, fs.leaderboards.changed) {
		unchanged := fs.sweep(ctx)
		wake.After(ctx, sweepPause+lookingTime*time.Duration(unchanged))
	}
}

// sweep wakes each follower who is behind, and counts the others.
func (fs *Followers) sweep(ctx context.Context) (unchanged int) {
	turns := time.NewTicker(turnPause)
	defer turns.Stop()
	queue, followers := fs.inTurn()
	woken := 0
	perTurn := max(fewestPerTurn, len(queue)/turnsPerSweep)
	for _, next := range queue {
		if ctx.Err() != nil || !fs.isBehind(next.who) {
			continue
		}
		next.who.Wake()
		woken++
		if woken%perTurn == 0 {
			wake.NextTurn(turns)
		}
	}
	return followers - woken
}

// inTurn lists the followers who may be behind, in the order in which they began, and counts all.
// While the leaderboards stand still that is few, however many people come and go.
func (fs *Followers) inTurn() (queue []*following, followers int) {
	fs.mu.Lock()
	version, crowd, offers := fs.leaderboards.version.Load(), fs.crowd(), fs.offers.Load()
	for _, f := range fs.all {
		if version != fs.swept || f.missesCrowd(crowd) || f.missesOffers(offers) {
			queue = append(queue, f)
		}
	}
	fs.swept, followers = version, len(fs.all)
	fs.mu.Unlock()
	slices.SortFunc(queue, func(a, b *following) int { return cmp.Compare(a.turn, b.turn) })
	return queue, followers
}
