package arena

import (
	"cmp"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"codebreaker/internal/problem"
)

// Limits bounds what one player or address can make. A zero field takes its
// default. The allowances of an address are bursts that refill over time.
type Limits struct {
	RoomPlayers  int // 500
	RoomsPerHost int // 10 open at once

	NewPlayers     int // 500, then one each 2 s
	NewGames       int // 2000, then ten a second
	NewRooms       int // 100, then one each 10 s
	WrongSignIns   int // 20, then one each 3 s
	WrongRoomCodes int // 30, then one each 3 s
}

func (l Limits) withDefaults() Limits {
	return Limits{
		RoomPlayers:    cmp.Or(l.RoomPlayers, 500),
		RoomsPerHost:   cmp.Or(l.RoomsPerHost, 10),
		NewPlayers:     cmp.Or(l.NewPlayers, 500),
		NewGames:       cmp.Or(l.NewGames, 2000),
		NewRooms:       cmp.Or(l.NewRooms, 100),
		WrongSignIns:   cmp.Or(l.WrongSignIns, 20),
		WrongRoomCodes: cmp.Or(l.WrongRoomCodes, 30),
	}
}

type throttles struct{ players, games, rooms, signIns, roomCodes *throttle }

func newThrottles(l Limits) throttles {
	return throttles{
		players:   &throttle{what: "new players", reason: "new_players", burst: l.NewPlayers, refill: 2 * time.Second},
		games:     &throttle{what: "new games", reason: "new_games", burst: l.NewGames, refill: time.Second / 10},
		rooms:     &throttle{what: "new rooms", reason: "new_rooms", burst: l.NewRooms, refill: 10 * time.Second},
		signIns:   &throttle{what: "wrong sign-in codes", reason: "sign_in_codes", burst: l.WrongSignIns, refill: 3 * time.Second},
		roomCodes: &throttle{what: "wrong room codes", reason: "room_codes", burst: l.WrongRoomCodes, refill: 3 * time.Second},
	}
}

// sweep forgets the addresses whose allowance is whole again.
func (all throttles) sweep(now time.Time) {
	for _, t := range []*throttle{all.players, all.games, all.rooms, all.signIns, all.roomCodes} {
		t.mu.Lock()
		maps.DeleteFunc(t.buckets, func(_ netip.Prefix, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(t.burst) })
		t.mu.Unlock()
	}
}

// throttle is a token bucket for each address, or each /64 in IPv6.
type throttle struct {
	what   string // for the player
	reason string // for the meter
	burst  int
	refill time.Duration

	mu      sync.Mutex
	buckets map[netip.Prefix]*rate.Limiter
}

// allow reports whether the address has a token left, and takes it if asked.
func (t *throttle) allow(address netip.Addr, now time.Time, take bool) bool {
	network, _ := address.Prefix(min(address.BitLen(), 64))
	t.mu.Lock()
	defer t.mu.Unlock()
	bucket := t.buckets[network]
	if !take {
		return bucket == nil || bucket.TokensAt(now) >= 1
	}
	if bucket == nil {
		if t.buckets == nil {
			t.buckets = map[netip.Prefix]*rate.Limiter{}
		}
		bucket = rate.NewLimiter(rate.Every(t.refill), t.burst)
		t.buckets[network] = bucket
	}
	return bucket.AllowN(now, 1)
}

// spend takes from an allowance for making things. The operator's own machine
// has no limit.
func (s *Session) spend(t *throttle) error {
	address := s.visitor.Address
	if !address.IsValid() || address.IsLoopback() || t.allow(address, s.Now(), true) {
		return nil
	}
	return s.throttled(t)
}

// attempt accounts for a try at a code. Only wrong ones use the allowance, but
// once it is gone a right one is refused too, or guessing would cost nothing.
func (s *Session) attempt(t *throttle, right bool) error {
	if t.allow(s.visitor.Address, s.Now(), !right) {
		return nil
	}
	return s.throttled(t)
}

func (s *Session) throttled(t *throttle) error {
	s.arena.meter.Refused(t.reason)
	return problem.New(problem.RateLimited, "too many %s from your address; wait a few seconds and try again", t.what)
}
