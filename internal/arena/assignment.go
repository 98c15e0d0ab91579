package arena

import (
	"cmp"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

// The defaults of an assignment.
const (
	DefaultAssignmentRounds = 10
	DefaultDueIn            = 7 * day
)

// AssignmentOptions describes an assignment. Zero fields take the default.
type AssignmentOptions struct {
	Rules  game.Rules
	Rounds int
	Title  string
	DueIn  time.Duration
	DueOn  time.Time // a UTC day, at whose end it is due; in place of DueIn
}

// OpenAssignment makes an assignment, which is open from now until it is due.
func (s *Session) OpenAssignment(options AssignmentOptions) (*rooms.Room, error) {
	room := store.Room{Kind: kinds.Assignment, Rules: options.Rules, HostPlays: true, Rounds: cmp.Or(options.Rounds, DefaultAssignmentRounds)}
	var err error
	room.Title, err = names.Title(options.Title)
	if err = cmp.Or(err, checkRules(room.Rules), checkRounds(room)); err != nil {
		return nil, err
	}
	return s.openStarted("", func(t *txn) (store.Room, error) { // nobody plays the round's own secret
		room.RoundTime, err = options.timeLeft(t.Now())
		return room, cmp.Or(err, t.checkPublicText("title", room.Title))
	})
}

func (o AssignmentOptions) timeLeft(now time.Time) (time.Duration, error) {
	const furthest = 180 * day
	left, ahead := cmp.Or(o.DueIn, DefaultDueIn), o.DueIn
	if !o.DueOn.IsZero() {
		left, ahead = o.DueOn.Add(day).Sub(now), o.DueOn.Sub(now)
	}
	switch today := now.UTC().Format(time.DateOnly); {
	case left < time.Second:
		return 0, problem.New(problem.Usage, "that due date is in the past; today is %s in UTC", today)
	case ahead > furthest:
		return 0, problem.New(problem.Usage, "that due date is more than 180 days ahead; today is %s in UTC", today)
	}
	return left, nil
}

// playsAlone reports whether the seat goes through the rounds by itself.
func (seat *Seat) playsAlone(state *rooms.State) bool {
	return seat.entrant() && state.Room.PlayedAlone()
}

// round is the one that the seat is in.
func (seat *Seat) round(state *rooms.State) int {
	if seat.playsAlone(state) {
		return int(seat.ownRound.Load())
	}
	return state.Round.Number
}

// NextRound moves an entrant who plays alone on from a finished round. It
// reports false if there is no other to go to.
func (seat *Seat) NextRound() bool {
	state := seat.room.state.Load()
	if !seat.playsAlone(state) || state.Ended() || state.OwnRound(seat.player) <= seat.round(state) {
		return false
	}
	seat.ownRound.Add(1)
	return true
}

// Standings is the room with all of its players, which View leaves out for an
// entrant who plays alone. It has no Game.
func (seat *Seat) Standings() SeatView {
	state := seat.room.state.Load()
	room := state.View(seat.player, state.Round.Number, true)
	return SeatView{Room: room, Host: seat.host, Entrant: seat.entrant(), You: room.Place(seat.player)}
}

// hasNews spares an entrant who plays alone a wake for the moves of the others.
// It is called with the room's lock held.
func (seat *Seat) hasNews(state *rooms.State) bool {
	if seat.host || !seat.playsAlone(state) {
		return true
	}
	last := seat.news
	seat.news = state.NewsFor(seat.player)
	return seat.news != last
}
