package pairing

import (
	"cmp"
	"context"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/wake"
)

const (
	// QuietNode is how long a node may miss its heartbeat before its waiters are passed over.
	QuietNode = 3 * time.Second
	// While a waiter's partner is on a node that has yet to act, the queue is
	// read this often. Otherwise it is read only on news.
	promptRecheck, slowRecheck = 250 * time.Millisecond, 5 * time.Second
	pairingPause               = 10 * time.Millisecond
	pairsAtOnce                = 20
)

// Run pairs waiters and keeps the offers up to date, until ctx ends.
func (q *Queue) Run(ctx context.Context) {
	var backoff wake.Backoff
	for ctx.Err() == nil {
		after, err := q.Check()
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
		case <-q.changed:
		case <-recheck:
		}
	}
}

// Check reads the queue once and acts on it. It returns when to look again without news, or 0.
func (q *Queue) Check() (recheck time.Duration, err error) {
	node, missing := q.config.Store.Node(), q.stored()
	var waiters []store.Waiter
	var lobbies []store.RoomSummary
	var now time.Time
	err = q.config.DB.Read(func(tx *store.Tx) error {
		now, waiters = tx.Now(), tx.Waiters()
		lobbies = tx.ListedLobbies(node, q.config.RoomPlayers, offersShown)
		return nil
	})
	if err != nil {
		return 0, err
	}

	// Those who can be paired, those whose node may have died, and rows that this node has no ticket for.
	var present, quiet, leftBehind []store.Waiter
	for _, waiter := range waiters {
		delete(missing, waiter.Ticket)
		switch w, _ := q.tickets.Get(waiter.Ticket); {
		case waiter.Node == node && w == nil:
			leftBehind = append(leftBehind, waiter)
		case waiter.Room != "" && w != nil:
			w.End(waiter.Room)
		case waiter.Room != "", w != nil && w.ctx.Err() != nil:
		case w != nil || now.Sub(waiter.NodeSeenAt) < QuietNode:
			present = append(present, waiter)
		case q.config.Store.Shared(): // its node may yet be heard from, until the sweep clears the row
			quiet = append(quiet, waiter)
		}
	}
	for _, w := range missing {
		w.End("")
	}

	pairs, alone := pairUp(present)
	q.setOffers(alone, lobbies)
	var own [][2]store.Waiter
	for _, waiter := range alone {
		matches := func(other store.Waiter) bool { return accepts(waiter, other) && accepts(other, waiter) }
		if waiter.Node == node && slices.ContainsFunc(quiet, matches) {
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
	// If the node that should make a pair has died, one of that pair is free for someone who is alone.
	if len(own) < len(pairs) && len(alone) > 0 {
		recheck = promptRecheck
	}
	if recheck == 0 && slices.ContainsFunc(lobbies, func(lobby store.RoomSummary) bool { return !lobby.HostPlays }) {
		recheck = rooms.HostLease // which lapses without news if the host's node dies
	}
	if len(own)+len(leftBehind) == 0 {
		return recheck, nil
	}
	q.Wake()
	return recheck, q.config.DB.Update(func(t *transaction.Tx) {
		for _, waiter := range leftBehind {
			t.DeleteWaiter(waiter.Player, waiter.Ticket)
		}
		for _, pair := range own[:min(len(own), pairsAtOnce)] {
			q.pair(t, pair)
		}
	})
}

// match is what two waiters must have in common.
type match struct {
	rules game.Rules
	bot   bool
}

func matchOf(w store.Waiter) match { return match{w.Rules, w.Bot} }

// accepts reports whether w would play other. Of two who name each other, the first chooses the rules.
func accepts(w, other store.Waiter) bool {
	if w.Opponent == anyone {
		return matchOf(w) == matchOf(other)
	}
	return w.Opponent == other.Player && w.Bot == other.Bot
}

// pairUp pairs those who wait for one player with that player, and then gives each of the others,
// in order, the next who matches. In a pair, the one who has waited longer is first.
func pairUp(waiters []store.Waiter) (pairs [][2]store.Waiter, alone []store.Waiter) {
	places, paired := map[int64]int{}, map[int64]bool{}
	pair := func(i, j int) {
		pairs = append(pairs, [2]store.Waiter{waiters[min(i, j)], waiters[max(i, j)]})
		paired[waiters[i].Player], paired[waiters[j].Player] = true, true
	}
	for i, w := range waiters {
		places[w.Player] = i
	}
	for i, w := range waiters {
		j, found := places[w.Opponent]
		if found && !paired[w.Player] && !paired[w.Opponent] && accepts(w, waiters[j]) && accepts(waiters[j], w) {
			pair(i, j)
		}
	}
	first := map[match]int{}
	for i, w := range waiters {
		switch j, found := first[matchOf(w)]; {
		case w.Opponent != anyone, paired[w.Player]:
		case found:
			pair(i, j)
			delete(first, matchOf(w))
		default:
			first[matchOf(w)] = i
		}
	}
	return pairs, slices.DeleteFunc(waiters, func(w store.Waiter) bool { return paired[w.Player] })
}

// pair starts a duel, if both are still waiting as they were when the queue was read.
func (q *Queue) pair(t *transaction.Tx, pair [2]store.Waiter) {
	byPlayer := func(a, b store.Waiter) int { return cmp.Compare(a.Player, b.Player) } // the order of locks
	players := map[int64]store.Player{}
	for _, w := range slices.SortedFunc(slices.Values(pair[:]), byPlayer) {
		player, exists := t.Player(w.Player)
		if !exists { // erased while waiting
			t.DeleteWaiter(w.Player, w.Ticket)
		}
		if now, _ := t.Waiter(w.Player); now.Ticket != w.Ticket || now.Room != "" {
			return
		}
		players[w.Player] = player
	}
	room := q.config.StartDuel(t, pair[0].Rules, pair[0].Bot, players[pair[0].Player], players[pair[1].Player])
	for _, w := range pair {
		w.Room = room
		t.PutWaiter(w)
	}
}
