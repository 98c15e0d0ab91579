// Package presence knows who is connected, to this node and to the others.
package presence

import (
	"cmp"
	"container/list"
	"maps"
	"slices"
	"strconv"
	"sync"

	"codebreaker/internal/state/store"
)

const crowdNames = 8

// Crowd is who is on, across all nodes.
type Crowd struct {
	Online int      // players, however many windows each has
	Names  []string // a few of the latest to arrive; shared, so not to be changed
}

type entry struct {
	store.Connection
	player  int64
	arrival *list.Element // nil for one who does not count as being on
}

// Roster lists this node's sessions, which are of type S.
type Roster[S comparable] struct {
	node string

	mu       sync.Mutex
	lastID   int64
	entries  map[S]*entry
	byPerson map[string][]S
	arrivals list.List                   // of *entry, latest first
	windows  map[string]int              // by person
	unshared map[int64]*store.Connection // news for the other nodes, nil for one who has left; nil on a lone node
	others   others
	crowd    *Crowd
	stale    bool // crowd must be worked out again
}

// others is the crowd on the other nodes.
type others struct {
	nodes   []string
	players int // who are not on this node too
	names   []string
}

// New returns the empty roster of a store's node.
func New[S comparable](s *store.Store) *Roster[S] {
	r := &Roster[S]{
		node: s.Node(), entries: map[S]*entry{}, byPerson: map[string][]S{},
		windows: map[string]int{}, crowd: &Crowd{},
	}
	if s.Shared() {
		r.unshared = map[int64]*store.Connection{}
	}
	return r
}

// Add lists a session. One that only prints and exits is not counted.
func (r *Roster[S]) Add(session S, c store.Connection, player int64, counted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID++
	c.Node, c.ID = r.node, r.lastID
	e := &entry{Connection: c}
	r.entries[session] = e
	if counted {
		e.arrival = r.arrivals.PushFront(e)
	}
	r.index(session, e, player)
}

// Update follows a change of player or name, and reports whether the session is listed.
func (r *Roster[S]) Update(session S, player int64, name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.entries[session]
	if e == nil {
		return false
	}
	if e.Name != name || e.player != player {
		r.unindex(session, e)
		e.Name = name
		r.index(session, e, player)
	}
	return true
}

// SetRoom notes the room that a session sits in, or with "" that it has left.
func (r *Roster[S]) SetRoom(session S, code string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entries[session]; e != nil && e.arrival != nil {
		e.Room = code
		r.changed(e.ID, &e.Connection)
	}
}

// Remove forgets a session, if it is listed.
func (r *Roster[S]) Remove(session S) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.entries[session]
	if e == nil {
		return
	}
	r.unindex(session, e)
	delete(r.entries, session)
	if e.arrival != nil {
		r.arrivals.Remove(e.arrival)
		r.changed(e.ID, nil)
	}
}

// personOf is what news of an account is addressed to: a player or, until there is one, a key.
func personOf(player int64, key string) string {
	if player == 0 {
		return key
	}
	return strconv.FormatInt(player, 10)
}

func (r *Roster[S]) index(session S, e *entry, player int64) {
	e.player, e.Person = player, cmp.Or(personOf(player, e.Fingerprint), r.node+"/"+strconv.FormatInt(e.ID, 10))
	r.byPerson[e.Person] = append(r.byPerson[e.Person], session)
	if e.arrival != nil {
		r.windows[e.Person]++
		r.changed(e.ID, &e.Connection)
	}
}

func (r *Roster[S]) unindex(session S, e *entry) {
	r.byPerson[e.Person] = slices.DeleteFunc(r.byPerson[e.Person], func(other S) bool { return other == session })
	if len(r.byPerson[e.Person]) == 0 {
		delete(r.byPerson, e.Person)
	}
	if e.arrival == nil {
		return
	}
	r.windows[e.Person]--
	if r.windows[e.Person] == 0 {
		delete(r.windows, e.Person)
	}
}

func (r *Roster[S]) changed(id int64, c *store.Connection) {
	r.stale = true
	if r.unshared != nil {
		r.unshared[id] = c
	}
}

// All lists every session.
func (r *Roster[S]) All() []S {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.entries))
}

// Of lists a player's sessions or, with 0, those of a key that has no player yet.
func (r *Roster[S]) Of(player int64, key string) []S {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.byPerson[personOf(player, key)])
}

// Connections lists those who count as being on this node, longest first.
func (r *Roster[S]) Connections() (connections []store.Connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for e := r.arrivals.Back(); e != nil; e = e.Prev() {
		connections = append(connections, e.Value.(*entry).Connection)
	}
	return connections
}

// Crowd returns the same pointer until the crowd changes.
func (r *Roster[S]) Crowd() *Crowd {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.stale {
		return r.crowd
	}
	now := &Crowd{Online: len(r.windows) + r.others.players}
	for _, name := range append(r.latestNames(), r.others.names...) {
		if len(now.Names) < crowdNames && !slices.Contains(now.Names, name) {
			now.Names = append(now.Names, name)
		}
	}
	if now.Online != r.crowd.Online || !slices.Equal(now.Names, r.crowd.Names) {
		r.crowd = now
	}
	r.stale = false
	return r.crowd
}

func (r *Roster[S]) latestNames() (names []string) {
	for e := r.arrivals.Front(); e != nil && len(names) < crowdNames; e = e.Next() {
		names = append(names, e.Value.(*entry).Name)
	}
	return names
}
