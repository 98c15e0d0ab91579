package arena

import (
	"cmp"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

// The time for a round of a race. The longest is in the preset of its kind.
const (
	DefaultRoundTime = 5 * time.Minute
	minRoundTime     = time.Second
)

// RaceOptions describes a race. Zero Rounds or RoundTime take the default.
type RaceOptions struct {
	Rules     game.Rules
	Rounds    int
	RoundTime time.Duration
	NoPlay    bool   // the host only looks on
	Name      string // the host's name in the room; "" for the player's own
	Rival     string // the level of a computer player, or "" for none
	Open      bool   // list it in public
}

// OpenRace makes a race and seats the session in it as host.
func (s *Session) OpenRace(options RaceOptions) (*Seat, error) {
	room := store.Room{
		Kind: kinds.Race, Rules: options.Rules, HostPlays: !options.NoPlay, Rival: options.Rival, Listed: options.Open,
		Rounds: cmp.Or(options.Rounds, 1), RoundTime: cmp.Or(options.RoundTime, DefaultRoundTime),
	}
	name, err := names.InRoom(options.Name)
	err = cmp.Or(err, checkRules(room.Rules), checkRival(room.Rival), checkRounds(room))
	switch longest := room.Kind.Preset().MaxRoundTime; {
	case err != nil:
		return nil, err
	case room.RoundTime < minRoundTime || room.RoundTime > longest:
		return nil, problem.New(problem.Usage, "the time for a round must be from 1s to %.0fh, not %v", longest.Hours(), room.RoundTime)
	}
	var code string
	err = s.write(func(t *txn) error {
		r, err := s.hostRoom(t, room)
		if err == nil {
			code = r.Room.Code
			_, err = r.checkName(name) // now, or a refused name would leave an empty room behind
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Join(code, name)
}

// OpenChallenge makes a challenge with the given secret, or with "" a random
// one. A host who chose the secret sees everything and does not place; one who
// did not is an entrant like any other.
func (s *Session) OpenChallenge(rules game.Rules, secret game.Code) (*rooms.Room, error) {
	if err := CheckSecret(rules, secret); err != nil {
		return nil, err
	}
	room := store.Room{Kind: kinds.Challenge, Rules: rules, HostPlays: true, SecretChosen: secret != "", Rounds: 1, RoundTime: kinds.Challenge.Preset().MaxRoundTime}
	return s.openStarted(secret, func(*txn) (store.Room, error) { return room, nil })
}

// openStarted makes a room that runs from now on, without a seat for its host.
// Given no secret, it draws one.
func (s *Session) openStarted(secret game.Code, describe func(*txn) (store.Room, error)) (*rooms.Room, error) {
	var code string
	err := s.write(func(t *txn) error {
		room, err := describe(t)
		if err != nil {
			return err
		}
		r, err := s.hostRoom(t, room)
		if err == nil {
			for range r.Room.RoundsAtOnce() {
				r.startRound(cmp.Or(secret, codes.Secret(room.Rules)))
			}
			r.save()
			code = r.Room.Code
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Results(code)
}

// hostRoom adds a room for the session's player, within the limits on a host.
func (s *Session) hostRoom(t *txn, room store.Room) (*roomTxn, error) {
	if err := s.enroll(t); err != nil {
		return nil, err
	}
	var hosted []string
	for _, open := range t.OpenRooms(t.Actor.ID) {
		if open.Host == t.Actor.ID {
			hosted = append(hosted, open.Code)
		}
	}
	most, whose := s.arena.config.Limits.RoomsPerHost, ""
	if t.Actor.Guest {
		most, whose = s.arena.config.Limits.RoomsPerGuest, " for a host without an SSH key"
	}
	if len(hosted) >= most {
		s.arena.meter.Refused("open_rooms")
		return nil, refused("you have %d rooms open, which is the limit%s; to end the oldest, use: room %s end",
			len(hosted), whose, hosted[len(hosted)-1])
	}
	allowance := s.arena.allowances.rooms
	if room.Rival != "" { // everyone in a class may open their own
		allowance = s.arena.allowances.duels
	}
	if err := s.spend(allowance); err != nil {
		return nil, err
	}
	room.Choices = room.Kind.Preset().Choices
	if choices, tuned := s.arena.config.Choices[room.Kind]; tuned {
		room.Choices = choices
	}
	room.Host, room.ExpiresAt, room.HostUntil = t.Actor.ID, t.Now().Add(idleLife), t.Now().Add(rooms.HostLease)
	return t.addRoom(room), nil
}

// addRoom stores a room under a new code.
func (t *txn) addRoom(room store.Room) *roomTxn {
	room.Version, room.CreatedAt = 1, t.Now()
	for room.Code = codes.Room(); !t.AddRoom(room); {
		room.Code = codes.Room()
	}
	return &roomTxn{txn: t, Progress: rooms.Progress{Room: room}, known: &rooms.State{}}
}

// Rematch follows a finished race with another like it. The first to ask hosts
// it, and those who ask later join it, or watch if they did not play. It starts
// by itself once all who played have joined it or left. On success the old seat is closed.
func (seat *Seat) Rematch() (*Seat, error) {
	s, state := seat.session, seat.room.state.Load()
	if !state.Room.Rematches() || state.Phase() != rooms.Finished {
		return nil, refused("a rematch comes after a race has finished")
	}
	own, plays := state.Entrant(seat.player)
	if !seat.host && !seat.entrant() {
		if state.Room.Rematch == "" {
			return nil, refused("only those who raced can ask for a rematch")
		}
		return s.Watch(state.Room.Rematch)
	}
	var code string
	var looksOn bool
	err := seat.write(func(old *roomTxn) error {
		code, looksOn = old.Room.Rematch, false
		if code != "" {
			next, _ := old.Tx.Tx.Room(code)
			looksOn = !plays && next.Host != seat.player
			return nil
		}
		next := store.Room{Kind: old.Room.Kind, Rules: old.Room.Rules, HostPlays: plays, Rounds: old.Room.Rounds, RoundTime: old.Room.RoundTime}
		next.Rival, next.Listed = old.Room.Rival, old.Room.Listed
		if plays {
			next.StartsWith = len(present(state.Entrants()))
		}
		r, err := s.hostRoom(old.txn, next)
		if err == nil {
			code, old.Room.Rematch = r.Room.Code, r.Room.Code
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if looksOn {
		return s.Watch(code)
	}
	return s.Join(code, own.Name)
}
