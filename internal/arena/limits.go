package arena

import (
	"cmp"
	"sync"
	"time"

	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/throttle"
)

// Limits bounds what one player or address can make. A zero field takes its
// default. The allowances of an address are bursts that refill over time.
type Limits struct {
	RoomPlayers   int // 500
	RoomsPerHost  int // 200 open at once
	RoomsPerGuest int // 10, for a host without a key
	OpenDuels     int // 500 for each player

	NewPlayers     int // 500, then one each 2 s
	NewGames       int // 2000, then ten a second; as many again for --games, then fifty a second
	NewRooms       int // 1000, then one each 10 s
	NewDuels       int // and races with the computer: 2000, then five a second
	WrongSignIns   int // 20, then one each 3 s
	WrongRoomCodes int // 30, then one each 3 s
}

func (l Limits) withDefaults() Limits {
	return Limits{
		RoomPlayers:    cmp.Or(l.RoomPlayers, 500),
		RoomsPerHost:   cmp.Or(l.RoomsPerHost, 200),
		RoomsPerGuest:  cmp.Or(l.RoomsPerGuest, 10),
		OpenDuels:      cmp.Or(l.OpenDuels, 500),
		NewPlayers:     cmp.Or(l.NewPlayers, 500),
		NewGames:       cmp.Or(l.NewGames, 2000),
		NewRooms:       cmp.Or(l.NewRooms, 1000),
		NewDuels:       cmp.Or(l.NewDuels, 2000),
		WrongSignIns:   cmp.Or(l.WrongSignIns, 20),
		WrongRoomCodes: cmp.Or(l.WrongRoomCodes, 30),
	}
}

// allowance is a throttle, and the words for being refused by it.
type allowance struct {
	*throttle.Throttle
	what   string // for the player
	reason string // for the meter
}

type allowances struct {
	players, games, rooms, duels, signIns, roomCodes allowance

	runs     *throttle.Throttle // makes games wait, and refuses none
	features *sync.Map          // Allowance to allowance
}

// Allowance is how many of something a feature lets one address make: a burst,
// and then one more at each refill.
type Allowance struct {
	What   string // for the player, such as "new puzzles"
	Reason string // for the meter, such as "new_puzzles"
	Burst  int
	Refill time.Duration
}

func (all *allowances) of(a Allowance) allowance {
	kept, _ := all.features.LoadOrStore(a, allowance{throttle.New(a.Burst, a.Refill), a.What, a.Reason})
	return kept.(allowance)
}

func newAllowances(l Limits) allowances {
	return allowances{
		players:   allowance{throttle.New(l.NewPlayers, 2*time.Second), "new players", "new_players"},
		games:     allowance{throttle.New(l.NewGames, time.Second/10), "new games", "new_games"},
		runs:      throttle.New(l.NewGames, time.Second/50),
		rooms:     allowance{throttle.New(l.NewRooms, 10*time.Second), "new rooms", "new_rooms"},
		duels:     allowance{throttle.New(l.NewDuels, time.Second/5), "new duels", "new_duels"},
		signIns:   allowance{throttle.New(l.WrongSignIns, 3*time.Second), "wrong sign-in codes", "sign_in_codes"},
		roomCodes: allowance{throttle.New(l.WrongRoomCodes, 3*time.Second), "wrong room codes", "room_codes"},
		features:  new(sync.Map),
	}
}

// unlimited reports whether the session is on the operator's own machine.
func (s *Session) unlimited() bool {
	return !s.visitor.Address.IsValid() || s.visitor.Address.IsLoopback()
}

// spend takes from an allowance for making things.
func (s *Session) spend(a allowance) error {
	if s.unlimited() || a.Take(s.visitor.Address, s.Now()) {
		return nil
	}
	return s.throttled(a)
}

// attempt accounts for a try at a code. Only wrong ones use the allowance, but
// once it is gone a right one is refused too, or guessing would cost nothing.
func (s *Session) attempt(a allowance, right bool) error {
	if right && a.Has(s.visitor.Address, s.Now()) || !right && a.Take(s.visitor.Address, s.Now()) {
		return nil
	}
	return s.throttled(a)
}

func (s *Session) throttled(a allowance) error {
	s.arena.meter.Refused(a.reason)
	return problem.New(problem.RateLimited, "too many %s from your address; wait a few seconds and try again", a.what)
}
