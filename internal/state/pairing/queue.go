// Package pairing pairs the players who wait for a duel, and keeps the list of who is waiting for a game.
//
// Every node reads the same queue, and a pair is made only by the node of the one who has
// waited longer. That node was therefore running after the second player came, so nobody is
// paired with someone on a node that has just died.
package pairing

import (
	"context"
	"maps"
	"sync/atomic"

	"go.mau.fi/util/exsync"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/wake"
)

// Config is what a Queue needs.
type Config struct {
	Store         *store.Store
	DB            *transaction.Runner
	RoomPlayers   int // a race with so many is full, and is not offered
	StartDuel     func(t *transaction.Tx, rules game.Rules, bots bool, players ...store.Player) (room string)
	OffersChanged func()
}

// Queue is this node's tickets, and its copy of who is waiting on any node.
type Queue struct {
	config  Config
	changed chan struct{}
	offers  atomic.Pointer[map[int64][]Offer] // by the player who is waited for, or anyone
	tickets *exsync.Map[string, *Ticket]      // by ID
}

// NewQueue returns an empty Queue, which does nothing until Run.
func NewQueue(config Config) *Queue {
	q := &Queue{config: config, changed: make(chan struct{}, 1), tickets: exsync.NewMap[string, *Ticket]()}
	q.offers.Store(new(map[int64][]Offer))
	return q
}

// Wake has Run read the queue again.
func (q *Queue) Wake() { wake.Nudge(q.changed) }

// Ticket is one connection's place in the queue.
type Ticket struct {
	ID string

	ctx    context.Context // the connection's
	ended  chan struct{}
	player atomic.Int64           // 0 until the wait is stored
	room   atomic.Pointer[string] // nil until the wait is over
}

// Add returns a new ticket, which nudges ended when its wait is over. Add it before
// storing its row, or Run would clear the row away as left behind.
func (q *Queue) Add(ctx context.Context, ended chan struct{}) *Ticket {
	t := &Ticket{ID: codes.GameID(), ctx: ctx, ended: ended}
	q.tickets.Set(t.ID, t)
	return t
}

// Withdraw forgets a ticket and deletes its row.
func (q *Queue) Withdraw(t *Ticket) {
	q.tickets.Delete(t.ID)
	if t.Player() != 0 && q.config.DB.Update(func(tx *transaction.Tx) { tx.DeleteWaiter(t.Player(), t.ID) }) != nil {
		q.Wake() // Run clears away the row
	}
}

// stored lists the tickets whose rows have been committed. If a later read lacks one, that wait has ended.
func (q *Queue) stored() map[string]*Ticket {
	tickets := q.tickets.CopyData()
	maps.DeleteFunc(tickets, func(_ string, t *Ticket) bool { return t.Player() == 0 })
	return tickets
}

// MarkStored notes that the ticket's row has been committed, for this player.
func (t *Ticket) MarkStored(player int64) { t.player.Store(player) }

// Player is 0 until MarkStored.
func (t *Ticket) Player() int64 { return t.player.Load() }

// End ends the wait with a duel's room, or with "" for none. Only the first call counts.
func (t *Ticket) End(room string) {
	if t.room.CompareAndSwap(nil, &room) {
		wake.Nudge(t.ended)
	}
}

// Room is what the wait has ended with.
func (t *Ticket) Room() (room string, ended bool) {
	if room := t.room.Load(); room != nil {
		return *room, true
	}
	return "", false
}
