package solver

import (
	"cmp"
	"context"
	"math"
	"net/netip"
	"slices"
	"sync"
)

// Asker is who a request is for. The pool is shared between addresses, and an
// address's part between its players, however many connections each has.
type Asker struct {
	Player  string
	Network netip.Prefix
}

type askerKey struct{}

// WithAsker marks the requests made with a context as the asker's. All that
// have no mark count as one asker's.
func WithAsker(ctx context.Context, asker Asker) context.Context {
	return context.WithValue(ctx, askerKey{}, asker)
}

// Cheap requests have lanes of their own, so they never wait for costly ones.
const (
	small = iota
	largeCounts
	largeHints
	reports
	lanes
)

// laneLengths is how many requests may wait in each lane.
var laneLengths = [lanes]int{small: 512, largeCounts: 64, largeHints: 64, reports: math.MaxInt / 4}

// queue decides whose turn it is.
type queue struct {
	workers int // for each lane

	mu     sync.Mutex
	lanes  [lanes]lane
	shares map[any]*share // by Asker and by network, while they have a request
	clock  uint64         // orders events
}

type lane struct {
	admitted         int
	waiting, working []*ticket
}

// share is what the queue knows of one player or one address.
type share struct {
	requests int
	players  int           // of an address
	since    [lanes]uint64 // when it arrived, or last had a turn
}

// ticket is a request's place in a lane.
type ticket struct {
	asker           Asker
	lane            int
	player, address *share
	called          chan struct{} // receives when its turn begins
}

// admit gives a request a ticket, until leave is called. A full lane has as many
// places again for players with nothing in the queue, so that nobody can keep
// the others out by filling it.
func (q *queue) admit(ctx context.Context, lane int) (*ticket, error) {
	asker, _ := ctx.Value(askerKey{}).(Asker)
	q.mu.Lock()
	defer q.mu.Unlock()
	t := &ticket{
		asker: asker, lane: lane, player: q.shareOf(asker), address: q.shareOf(asker.Network),
		called: make(chan struct{}, 1),
	}
	places := laneLengths[lane]
	if t.player.requests == 0 && t.address.players < places {
		places *= 2
	}
	if q.lanes[lane].admitted >= q.workers+places {
		return nil, errBusy
	}
	q.count(t, 1)
	return t, nil
}

func (q *queue) leave(t *ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.count(t, -1)
}

func (q *queue) shareOf(key any) *share {
	if known := q.shares[key]; known != nil {
		return known
	}
	q.clock++
	return &share{since: [lanes]uint64{q.clock, q.clock, q.clock, q.clock}}
}

func (q *queue) count(t *ticket, change int) {
	q.lanes[t.lane].admitted += change
	if t.player.requests == 0 || t.player.requests+change == 0 {
		t.address.players += change
	}
	for key, s := range map[any]*share{t.asker: t.player, t.asker.Network: t.address} {
		s.requests += change
		q.shares[key] = s
		if s.requests == 0 {
			delete(q.shares, key)
		}
	}
}

// await returns when it is the ticket's turn or ctx ends. Either way, the caller
// must call finish.
func (q *queue) await(ctx context.Context, t *ticket) error {
	q.mu.Lock()
	q.lanes[t.lane].waiting = append(q.lanes[t.lane].waiting, t)
	q.call(t.lane)
	q.mu.Unlock()
	select {
	case <-t.called:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// finish ends a turn, or the wait for one.
func (q *queue) finish(t *ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	l := &q.lanes[t.lane]
	if slices.Contains(l.working, t) {
		q.sendToBack(t)
	}
	l.waiting, l.working = without(l.waiting, t), without(l.working, t)
	q.call(t.lane)
}

// call begins every turn that can begin. It takes the address that has waited longest, and of its
// players the one who has waited longest. Each worker has a spare place, so that nobody waits
// behind a player who asks for far more.
func (q *queue) call(lane int) {
	for l := &q.lanes[lane]; len(l.working) < 2*q.workers; {
		var next *ticket
		for _, t := range l.waiting {
			if next != nil && cmp.Or(cmp.Compare(t.address.since[lane], next.address.since[lane]),
				cmp.Compare(t.player.since[lane], next.player.since[lane])) >= 0 {
				continue
			}
			if len(l.working) < q.workers || slices.ContainsFunc(l.working, t.crowdedBy) {
				next = t
			}
		}
		if next == nil {
			return
		}
		l.waiting, l.working = without(l.waiting, next), append(l.working, next)
		q.sendToBack(next)
		next.called <- struct{}{}
	}
}

func (q *queue) sendToBack(t *ticket) {
	q.clock++
	t.player.since[t.lane], t.address.since[t.lane] = q.clock, q.clock
}

func (t *ticket) crowdedBy(other *ticket) bool {
	return other.player.outnumbers(t.player) || other.address.outnumbers(t.address)
}

func (s *share) outnumbers(other *share) bool { return s.requests > 2*other.requests }

// mustGiveWay reports whether a player who asks for far less is being served, in
// any lane. An address never gives way, since it may be a whole class.
func (q *queue) mustGiveWay(t *ticket) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.ContainsFunc(q.lanes[:], func(l lane) bool {
		return slices.ContainsFunc(l.working, func(other *ticket) bool { return t.player.outnumbers(other.player) })
	})
}

func (q *queue) waiting() (requests int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, l := range q.lanes {
		requests += len(l.waiting)
	}
	return requests
}

func without(tickets []*ticket, t *ticket) []*ticket {
	return slices.DeleteFunc(tickets, func(other *ticket) bool { return other == t })
}
