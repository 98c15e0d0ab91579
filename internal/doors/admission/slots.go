package admission

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
)

// slots limits the connections of each network. An arrival that finds none free
// takes the slot of a client that no longer answers.
type slots struct {
	limit   int
	probing singleflight.Group // by network

	mu      sync.Mutex
	holders map[netip.Prefix][]*Connection
	waiting map[netip.Prefix]int // arrivals, for the answers to probes
}

// allNetworks is the one network of the server-wide limit.
var allNetworks netip.Prefix

func newSlots(limit int) *slots {
	return &slots{limit: limit, holders: map[netip.Prefix][]*Connection{}, waiting: map[netip.Prefix]int{}}
}

// acquire reports whether c got a slot. In a full network that is known once
// every holder has answered a probe, or one has let probeTimeout pass.
func (s *slots) acquire(network netip.Prefix, c *Connection) bool {
	if s.take(network, c, nil) {
		return true
	}
	defer s.addWaiting(network, -1)
	if s.addWaiting(network, 1) > min(s.limit, maxWaiting) {
		return false
	}
	probes, _, _ := s.probing.Do(network.String(), func() (any, error) { return s.probeAll(network), nil })
	for _, p := range probes.([]*probe) {
		<-p.settled
		if c.Alive.Err() != nil {
			return false
		}
		if p.unanswered() && s.take(network, c, p.conn) {
			if p.conn.Alive.Err() != nil {
				p.conn.releaseSlots() // at once, as c may need its other slot too
			}
			return true
		}
	}
	return s.take(network, c, nil)
}

// take gives c a free slot, or else the slot of dead, if that is not nil.
func (s *slots) take(network netip.Prefix, c, dead *Connection) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	holders := s.holders[network]
	if len(holders) < s.limit {
		s.holders[network] = append(holders, c)
		return true
	}
	if dead == nil || dead.Alive.Err() != nil { // another arrival was first
		return false
	}
	i := slices.Index(holders, dead)
	if i >= 0 {
		dead.Drop(endUnresponsive)
		holders[i] = c
	}
	return i >= 0
}

// release frees c's slot, if it holds one.
func (s *slots) release(network netip.Prefix, c *Connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.holders[network], c); i >= 0 {
		s.holders[network] = slices.Delete(s.holders[network], i, i+1)
	}
	if len(s.holders[network]) == 0 {
		delete(s.holders, network)
	}
}

func (s *slots) holdersOf(network netip.Prefix) []*Connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.holders[network])
}

func (s *slots) addWaiting(network netip.Prefix, change int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting[network] += change
	if s.waiting[network] == 0 {
		delete(s.waiting, network)
	}
	return s.waiting[network]
}

// probeAll probes the holders that have logged in, and lists the longest silent
// first. It pauses before, so that a stream of arrivals shares the probes.
func (s *slots) probeAll(network netip.Prefix) []*probe {
	time.Sleep(min(time.Duration(s.limit)*probePause, maxProbePause))
	var probes []*probe
	for _, holder := range s.holdersOf(network) {
		if p := holder.startProbe(); p != nil {
			probes = append(probes, p)
		}
	}
	slices.SortFunc(probes, func(a, b *probe) int { return a.lastInput.Compare(b.lastInput) })
	return probes
}
