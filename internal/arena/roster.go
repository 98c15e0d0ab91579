package arena

import (
	"container/list"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"codebreaker/internal/store"
	"codebreaker/internal/wake"
)

const (
	crowdNames     = 8
	heartbeatEvery = time.Second
)

// Crowd is who is on, across all nodes.
type Crowd struct {
	Online int
	Names  []string // a few of the latest to arrive; shared, so not to be changed
}

// owner is what news of an account is addressed to: a player or, until there is
// one, a key.
type owner struct {
	player int64
	key    string
}

// place is a session's entry in the roster, guarded by the roster's lock.
type place struct {
	id      int64 // 0 while not listed
	owner   owner
	name    string
	since   time.Time
	arrival *list.Element // nil for a passing visitor
}

// roster lists this node's sessions.
type roster struct {
	mu       sync.Mutex
	lastID   int64
	sessions map[int64]*Session
	byOwner  map[owner][]*Session
	arrivals *list.List     // of *Session, latest first
	unshared map[int64]bool // ids that other nodes have yet to hear of; nil on a lone node
	others   []store.Node
	crowd    *Crowd // nil when it must be worked out again
}

func newRoster(shared bool) roster {
	var unshared map[int64]bool
	if shared {
		unshared = map[int64]bool{}
	}
	return roster{sessions: map[int64]*Session{}, byOwner: map[owner][]*Session{}, arrivals: list.New(), unshared: unshared}
}

func (r *roster) add(s *Session, now time.Time) {
	player := s.who().player
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID++
	s.place = place{id: r.lastID, since: now}
	r.sessions[r.lastID] = s
	if !s.visitor.Passing {
		s.place.arrival = r.arrivals.PushFront(s)
	}
	r.file(s, player)
}

// update follows a change of player or name, and reports whether s is listed.
func (r *roster) update(s *Session, player store.Player) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.place.id != 0 {
		r.file(s, player)
	}
	return s.place.id != 0
}

func (r *roster) remove(s *Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.file(s, store.Player{})
	delete(r.sessions, s.place.id)
	if s.place.arrival != nil {
		r.arrivals.Remove(s.place.arrival)
	}
	s.place = place{}
}

func (r *roster) file(s *Session, player store.Player) {
	next := owner{player: player.ID}
	if player.ID == 0 && player.Name != "" { // with no name either, s is leaving
		next.key = s.visitor.Key
	}
	if last := s.place.owner; last != next {
		r.byOwner[last] = slices.DeleteFunc(r.byOwner[last], func(other *Session) bool { return other == s })
		if len(r.byOwner[last]) == 0 {
			delete(r.byOwner, last)
		}
		if next != (owner{}) {
			r.byOwner[next] = append(r.byOwner[next], s)
		}
	}
	if s.place.arrival != nil && s.place.name != player.Name {
		r.crowd = nil
		if r.unshared != nil {
			r.unshared[s.place.id] = true
		}
	}
	s.place.owner, s.place.name = next, player.Name
}

func (r *roster) all() []*Session {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.sessions))
}

func (r *roster) of(o owner) []*Session {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.byOwner[o])
}

// currentCrowd returns the same pointer until the crowd changes.
func (r *roster) currentCrowd() *Crowd {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.crowd == nil {
		r.crowd = &Crowd{}
		for _, node := range append([]store.Node{r.summary("")}, r.others...) {
			r.crowd.Online += node.Online
			for _, name := range node.Names {
				if len(r.crowd.Names) < crowdNames && !slices.Contains(r.crowd.Names, name) {
					r.crowd.Names = append(r.crowd.Names, name)
				}
			}
		}
	}
	return r.crowd
}

func (r *roster) summary(node string) store.Node {
	summary := store.Node{ID: node, Online: r.arrivals.Len()}
	for e := r.arrivals.Front(); e != nil && len(summary.Names) < crowdNames; e = e.Next() {
		summary.Names = append(summary.Names, e.Value.(*Session).place.name)
	}
	return summary
}

func (r *roster) connection(node string, s *Session) store.Connection {
	c := store.Connection{Node: node, ID: s.place.id, Name: s.place.name, Fingerprint: s.visitor.Key,
		Activity: s.visitor.Activity, Since: s.place.since}
	if s.visitor.Address.IsValid() {
		c.Address = s.visitor.Address.String()
	}
	return c
}

func (r *roster) connections(node string) (connections []store.Connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for e := r.arrivals.Back(); e != nil; e = e.Prev() {
		connections = append(connections, r.connection(node, e.Value.(*Session)))
	}
	return connections
}

// news is what a node has to tell the others.
type news struct {
	node    store.Node
	present []store.Connection
	gone    []int64
}

// takeNews takes a batch small enough for one short transaction.
func (r *roster) takeNews(node string) (n news) {
	const batch = 500
	r.mu.Lock()
	defer r.mu.Unlock()
	n.node = r.summary(node)
	for id := range r.unshared {
		if s := r.sessions[id]; s != nil {
			n.present = append(n.present, r.connection(node, s))
		} else {
			n.gone = append(n.gone, id)
		}
		if delete(r.unshared, id); len(n.present)+len(n.gone) == batch {
			break
		}
	}
	return n
}

// unshare marks connections to be told of again.
func (r *roster) unshare(present []store.Connection, gone []int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range present {
		r.unshared[c.ID] = true
	}
	for _, id := range gone {
		r.unshared[id] = true
	}
}

// setOthers reports whether the other nodes' crowd has changed.
func (r *roster) setOthers(others []store.Node) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	same := slices.EqualFunc(r.others, others, func(a, b store.Node) bool {
		return a.Online == b.Online && slices.Equal(a.Names, b.Names)
	})
	if r.others = others; !same {
		r.crowd = nil
	}
	return !same
}

// sharePresence tells the other nodes who is here, and learns who is there. It
// goes past arena.write, which would log every beat of an outage.
func (a *Arena) sharePresence(ctx context.Context) {
	node := a.store.Node()
	var lastBeat time.Time
	failing := false
	for ; ctx.Err() == nil; wake.After(ctx, heartbeatEvery/10) {
		n := a.roster.takeNews(node)
		if len(n.present)+len(n.gone) == 0 && time.Since(lastBeat) < heartbeatEvery {
			continue
		}
		lastBeat = time.Now()
		var known bool
		var others []store.Node
		err := a.store.Write(func(tx *store.Tx) error {
			known, others = tx.Heartbeat(n.node), tx.OtherNodes(node)
			for _, c := range n.present {
				tx.PutConnection(c)
			}
			for _, id := range n.gone {
				tx.DeleteConnection(node, id)
			}
			return nil
		})
		switch {
		case err != nil && !failing:
			a.log.Warn("the heartbeat failed; other nodes will stop counting this one's players", "error", err)
		case err == nil && failing:
			a.log.Info("the heartbeat works again")
		}
		failing = err != nil
		if failing {
			a.roster.unshare(n.present, n.gone)
			continue
		}
		if !known {
			a.roster.unshare(a.roster.connections(node), nil)
		}
		if a.roster.setOthers(others) {
			a.live.signal()
		}
	}
	_ = a.store.Write(func(tx *store.Tx) error { // failing that, the heartbeat lapses
		tx.DeleteNode(node)
		return nil
	})
}
