package arena

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/wake"
)

// Every node reads the same queue, and a pair is made only by the node of the
// one who has waited longer. That node is thereby running after the second
// player came, so nobody is paired with someone on a node that has just died.
const (
	// quietNode is how long a node may miss its heartbeat before its waiters are passed over.
	quietNode = 3 * time.Second
	// While a waiter's partner is on a node that has yet to act, the queue is
	// read this often. Otherwise it is read only on news.
	promptRecheck, slowRecheck = 250 * time.Millisecond, 5 * time.Second
	pairingPause               = 10 * time.Millisecond
	pairsAtOnce                = 20

	offersShown = 20
)

// Offer is someone who is waiting for a game.
type Offer struct {
	Name  string // of an account
	Rules game.Rules
	Room  string // an open race; "" for a duel

	player int64
}

// waiting is this node's waits, and its copy of who is waiting on any node.
type waiting struct {
	dirty  chan struct{}
	offers atomic.Pointer[[]Offer] // the same pointer for as long as it says the same

	mu    sync.Mutex
	waits map[string]*Wait // by ticket
}

func newWaiting() *waiting {
	w := &waiting{dirty: make(chan struct{}, 1), waits: map[string]*Wait{}}
	w.offers.Store(new([]Offer))
	return w
}

func (q *waiting) signal() { wake.Nudge(q.dirty) }

// playerChanged keeps a name that is on every home screen up to date.
func (q *waiting) playerChanged(player int64) {
	if slices.ContainsFunc(*q.offers.Load(), func(o Offer) bool { return o.player == player }) {
		q.signal()
	}
}

func (q *waiting) add(w *Wait) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waits[w.ticket] = w
}

func (q *waiting) remove(w *Wait) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.waits, w.ticket)
}

func (q *waiting) find(ticket string) *Wait {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waits[ticket]
}

// stored lists the waits whose rows any later read must find.
func (q *waiting) stored() map[string]*Wait {
	q.mu.Lock()
	defer q.mu.Unlock()
	waits := map[string]*Wait{}
	for ticket, w := range q.waits {
		if w.player.Load() != 0 {
			waits[ticket] = w
		}
	}
	return waits
}

// Waiting lists the other people who are waiting for a game: for duels first,
// and then in open races, each the longest first. It reads no store, and a
// follower of no rows is woken when it changes.
func (s *Session) Waiting() []Offer {
	own := s.who().player.ID
	return slices.DeleteFunc(slices.Clone(*s.arena.waiting.offers.Load()), func(o Offer) bool { return o.player == own })
}

func (a *Arena) pairWaiters(ctx context.Context) {
	var backoff wake.Backoff
	for ctx.Err() == nil {
		after, err := a.readQueue()
		if backoff.Failed(ctx, err) {
			continue
		}
		var recheck <-chan time.Time
		if after > 0 {
			recheck = time.After(after)
		}
		wake.After(ctx, pairingPause)
		select {
		case <-ctx.Done():
			return
		case <-a.waiting.dirty:
		case <-recheck:
		}
	}
}

// readQueue acts on the queue as it stands. It returns when to look again
// without news, or 0.
func (a *Arena) readQueue() (recheck time.Duration, err error) {
	node, missing := a.store.Node(), a.waiting.stored()
	var waiters []store.Waiter
	var lobbies []store.RoomSummary
	var now time.Time
	err = a.read(func(tx *store.Tx) error {
		now, waiters = tx.Now(), tx.Waiters()
		lobbies = tx.ListedLobbies(node, a.config.Limits.RoomPlayers, offersShown)
		return nil
	})
	if err != nil {
		return 0, err
	}

	var there, quiet, leftBehind []store.Waiter
	for _, waiter := range waiters {
		delete(missing, waiter.Ticket)
		switch w := a.waiting.find(waiter.Ticket); {
		case waiter.Node == node && w == nil:
			leftBehind = append(leftBehind, waiter)
		case waiter.Room != "" && w != nil:
			w.end(waiter.Room)
		case waiter.Room != "", w != nil && w.session.ctx.Err() != nil:
		case w != nil || now.Sub(waiter.NodeSeenAt) < quietNode:
			there = append(there, waiter)
		case a.store.Shared(): // its node may yet be heard from, until the sweep clears the row
			quiet = append(quiet, waiter)
		}
	}
	for _, w := range missing {
		w.end("")
	}

	pairs, alone := pairUp(there)
	a.offer(alone, lobbies)
	var own [][2]store.Waiter
	for _, waiter := range alone {
		if waiter.Node == node && slices.ContainsFunc(quiet, func(other store.Waiter) bool { return queueOf(other) == queueOf(waiter) }) {
			recheck = slowRecheck
		}
	}
	for _, pair := range pairs {
		if pair[0].Node == node {
			own = append(own, pair)
		} else if pair[1].Node == node {
			recheck = promptRecheck
		}
	}
	// One who is alone may yet get a partner out of a pair that a dead node never makes.
	if len(own) < len(pairs) && len(alone) > 0 {
		recheck = promptRecheck
	}
	if recheck == 0 && slices.ContainsFunc(lobbies, func(lobby store.RoomSummary) bool { return !lobby.HostPlays }) {
		recheck = rooms.HostLease // which lapses without news if the host's node dies
	}
	if len(own)+len(leftBehind) == 0 {
		return recheck, nil
	}
	a.waiting.signal()
	return recheck, a.update(func(t *txn) {
		for _, waiter := range leftBehind {
			t.DeleteWaiter(waiter.Player, waiter.Ticket)
		}
		for _, pair := range own[:min(len(own), pairsAtOnce)] {
			t.pair(pair)
		}
	})
}

// queue is what two waiters must have in common.
type queue struct {
	rules game.Rules
	bot   bool
}

func queueOf(w store.Waiter) queue { return queue{w.Rules, w.Bot} }

// pairUp gives each waiter, in order, the next in the same queue.
func pairUp(waiters []store.Waiter) (pairs [][2]store.Waiter, alone []store.Waiter) {
	first := map[queue]store.Waiter{}
	for _, w := range waiters {
		if partner, found := first[queueOf(w)]; found {
			pairs = append(pairs, [2]store.Waiter{partner, w})
			delete(first, queueOf(w))
		} else {
			first[queueOf(w)] = w
		}
	}
	return pairs, slices.DeleteFunc(waiters, func(w store.Waiter) bool { return first[queueOf(w)].Ticket != w.Ticket })
}

// pair starts a duel, if both are still waiting as they were when the queue was read.
func (t *txn) pair(pair [2]store.Waiter) {
	inLockOrder := slices.SortedFunc(slices.Values(pair[:]), func(a, b store.Waiter) int { return cmp.Compare(a.Player, b.Player) })
	players := map[int64]store.Player{}
	for _, w := range inLockOrder {
		player, exists := t.Player(w.Player)
		if !exists { // erased while waiting
			t.DeleteWaiter(w.Player, w.Ticket)
		}
		if now, _ := t.Waiter(w.Player); now.Ticket != w.Ticket || now.Room != "" {
			return
		}
		players[w.Player] = player
	}
	room := t.startDuel(pair[0].Rules, nil, players[pair[0].Player], players[pair[1].Player])
	for _, w := range pair {
		w.Room = room
		t.PutWaiter(w)
	}
}

// offer replaces the copy of who is waiting. Bots wait out of sight, as no
// screen could join them.
func (a *Arena) offer(alone []store.Waiter, lobbies []store.RoomSummary) {
	var offers []Offer
	for _, w := range alone {
		if !w.Bot && len(offers) < offersShown {
			offers = append(offers, Offer{Name: w.Name, Rules: w.Rules, player: w.Player})
		}
	}
	for _, lobby := range lobbies {
		offers = append(offers, Offer{Name: lobby.HostName, Rules: lobby.Rules, Room: lobby.Code, player: lobby.Host})
	}
	if !slices.Equal(offers, *a.waiting.offers.Load()) {
		a.waiting.offers.Store(&offers)
		a.live.signal()
	}
}
