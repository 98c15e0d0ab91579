package arena

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/store"
)

const (
	raceLife      = day // of a race that nobody starts, or goes on with
	challengeLife = 7 * day
	// A connected host holds a lease on the race, renewed by the host's node.
	// So a host counts as gone even when that node has died.
	hostLease      = 30 * time.Second
	hostLeaseRenew = 10 * time.Second
	// breather is the pause between rounds when the host is gone.
	breather = 15 * time.Second
)

// Phase is how far a room has come.
type Phase string

// The phases. A challenge is Running until it is Finished.
const (
	Gathering Phase = "lobby"    // waiting for the first round
	Running   Phase = "playing"  // a round is on
	Between   Phase = "between"  // a round is over and another will follow
	Finished  Phase = "finished" // the standings are final
	Expired   Phase = "expired"  // closed, or timed out, before any round
)

// progress is the part of a room that decides what happens next. No node owns a
// room: its times are data, and whoever looks at it first applies them.
type progress struct {
	room  store.Room
	round store.Round // the latest; Number is 0 before the first
}

func (p progress) phase() Phase {
	switch begun := p.round.Number > 0; {
	case !p.room.EndedAt.IsZero() && begun:
		return Finished
	case !p.room.EndedAt.IsZero():
		return Expired
	case !begun:
		return Gathering
	case p.round.EndedAt.IsZero():
		return Running
	}
	return Between
}

// needsHost reports whether the host's presence could hold back a round.
func (p progress) needsHost() bool {
	return p.room.EndedAt.IsZero() && p.round.Number > 0 && p.round.Number < p.room.Rounds
}

func (p progress) renewalDue() time.Time { return p.room.HostUntil.Add(hostLeaseRenew - hostLease) }

func (p progress) nextRoundAt() time.Time {
	if p.room.HostUntil.After(p.round.EndedAt) {
		return p.room.HostUntil.Add(breather)
	}
	return p.round.EndedAt.Add(breather)
}

// due is when the room next changes by itself; zero for never.
func (p progress) due(hostHere bool) (due time.Time) {
	switch p.phase() {
	case Gathering:
		due = p.room.ExpiresAt
	case Running:
		due = p.round.Deadline
	case Between:
		due = p.nextRoundAt()
	}
	if hostHere && p.needsHost() && p.renewalDue().Before(due) {
		return p.renewalDue()
	}
	return due
}

// roomTxn is a write to a room, which it holds locked.
type roomTxn struct {
	*txn
	progress
}

// lockRoom also applies whatever has fallen due. The caller must save.
func (t *txn) lockRoom(code string) *roomTxn {
	r := &roomTxn{txn: t}
	r.room, _ = t.Room(code) // rooms are never deleted
	r.round, _ = t.LastRound(code)
	r.room.Version++

	now := t.Now()
	if live := t.arena.rooms.find(code); live != nil && live.hostHere() && !now.Before(r.renewalDue()) {
		r.room.HostUntil = now.Add(hostLease)
	}
	if r.phase() == Running && !now.Before(r.round.Deadline) {
		r.endRound(r.round.Deadline)
	}
	if r.room.EndedAt.IsZero() && !now.Before(r.room.ExpiresAt) {
		r.room.EndedAt = r.room.ExpiresAt
	}
	if r.phase() == Between && !now.Before(r.nextRoundAt()) {
		r.startRound(randomSecret(r.room.Rules))
	}
	return r
}

func (r *roomTxn) save() { r.UpdateRoom(r.room) }

func (r *roomTxn) startRound(secret game.Code) {
	r.round = store.Round{
		Room: r.room.Code, Number: r.round.Number + 1, Secret: secret,
		StartedAt: r.Now(), Deadline: r.Now().Add(r.room.RoundTime),
	}
	r.AddRound(r.round)
	if r.room.ExpiresAt = r.round.Deadline; r.round.Number < r.room.Rounds {
		r.room.ExpiresAt = r.round.Deadline.Add(raceLife)
	}
}

func (r *roomTxn) endRound(at time.Time) {
	r.round.EndedAt = at
	r.EndRound(r.round)
	for _, g := range r.UnfinishedRoomGames(r.room.Code) {
		g.Outcome, g.PlayedAt, g.RoomVersion = game.Lost, at, r.room.Version
		r.UpdateGame(g)
		r.ended = append(r.ended, g)
	}
	if r.round.Number == r.room.Rounds {
		r.room.EndedAt = at
	}
}

// endRoundIfAllDone leaves a challenge open, for whoever comes later.
func (r *roomTxn) endRoundIfAllDone() {
	if r.room.Kind == Race && r.phase() == Running && !r.AnyoneStillPlaying(r.room.Code, r.round.Number) {
		r.endRound(r.Now())
	}
}

func (r *roomTxn) end() {
	if r.phase() == Running {
		r.endRound(r.Now())
	}
	if r.room.EndedAt.IsZero() {
		r.room.EndedAt = r.Now()
	}
}

func (r *roomTxn) putEntrant(e store.Entrant) {
	r.PutEntrant(e)
	r.room.RosterVersion = r.room.Version
}

// forget goes on without a player who has been erased.
func (r *roomTxn) forget(player int64) {
	r.room.RosterVersion = r.room.Version
	if r.room.Host == player {
		if r.room.Host = 0; r.phase() == Gathering {
			r.end()
		}
	}
	r.endRoundIfAllDone()
}

// earnedSecret reports whether a game in a challenge has shown its player the
// secret and everyone's guesses. Quitting does not.
func earnedSecret(g store.Game) bool {
	return g.Kind == Challenge && (g.Outcome == game.Won || len(g.Guesses) == g.Rules.Limit)
}
