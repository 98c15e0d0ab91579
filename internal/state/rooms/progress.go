// Package rooms holds every rule of a room. A [Writer] changes one inside a
// transaction. A [State] is one as read, and shows it as a player may see it.
// The package knows no session: the arena keeps the seats and the live copies.
package rooms

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

const (
	// HostLease is how long a connected host counts as present. The host's node
	// renews it, so a host counts as gone even when that node has died.
	HostLease      = 30 * time.Second
	hostLeaseRenew = 10 * time.Second

	// Pause is the time between rounds when the host is gone.
	Pause = 15 * time.Second
)

// Phase is how far a room has come.
type Phase string

// The phases. A room without a shared clock is Running until it is Finished.
const (
	Gathering Phase = "lobby"    // waiting for the first round
	Running   Phase = "playing"  // a round is on
	Between   Phase = "between"  // a round is over and another will follow
	Finished  Phase = "finished" // the standings are final
	Expired   Phase = "expired"  // closed, or timed out, before any round
)

// Progress is the part of a room that decides what happens next. No node owns a
// room: its times are data, and whoever looks at it first applies them.
type Progress struct {
	Room  store.Room
	Round store.Round // the latest; Number is 0 before the first
}

// Phase is as stored, whatever has fallen due since.
func (p Progress) Phase() Phase {
	switch begun := p.Round.Number > 0; {
	case p.Ended() && begun:
		return Finished
	case p.Ended():
		return Expired
	case !begun:
		return Gathering
	case p.Round.EndedAt.IsZero():
		return Running
	}
	return Between
}

// PhaseAt is the phase once the deadlines that have passed by then are applied.
func (p Progress) PhaseAt(now time.Time) Phase {
	laterOne := !p.Room.DueAt.IsZero() && now.Before(p.Room.ExpiresAt) // someone has a later deadline
	if p.Phase() == Running && !now.Before(p.Round.Deadline) && !laterOne {
		p.Round.EndedAt = p.Round.Deadline
	}
	if !now.Before(p.Room.ExpiresAt) || p.Phase() == Between && p.Round.Number == p.Room.Rounds {
		p.Room.EndedAt = now
	}
	return p.Phase()
}

// Ended reports whether the room is Finished or Expired.
func (p Progress) Ended() bool { return !p.Room.EndedAt.IsZero() }

// EndedError says why nobody new can join, or is nil.
func (p Progress) EndedError() error {
	early := p.Room.EndedAt.Before(p.Room.ExpiresAt)
	switch code, kind := p.Room.Code, p.Room.Kind; {
	case !p.Ended():
		return nil
	case p.Phase() == Expired && early:
		return problem.New(problem.RoomExpired, "room %s was closed before it began", code)
	case p.Phase() == Expired:
		return problem.New(problem.RoomExpired, "room %s has expired without being started", code)
	case p.Room.SharedClock || early:
		return problem.New(problem.RoomExpired, "%s %s is over; results %[2]s shows how it went", kind, code)
	default:
		return problem.New(problem.RoomExpired, "%s %s has expired; results %[2]s shows how it went", kind, code)
	}
}

// NeedsHost reports whether it matters that the host is there: to start the next
// round, or because a public lobby is offered only while its host waits in it.
func (p Progress) NeedsHost() bool {
	if p.Phase() == Gathering {
		return p.Room.Listed && !p.Room.HostPlays // one who plays has a seat to go by
	}
	return p.Room.SharedClock && !p.Ended() && p.Round.Number > 0 && p.Round.Number < p.Room.Rounds
}

// renewalDue is when a host who is still there renews the lease.
func (p Progress) renewalDue() time.Time { return p.Room.HostUntil.Add(hostLeaseRenew - HostLease) }

// nextRoundAt is the earliest that a round may start without the host.
func (p Progress) nextRoundAt() time.Time {
	if p.Room.HostUntil.After(p.Round.EndedAt) {
		return p.Room.HostUntil.Add(Pause)
	}
	return p.Round.EndedAt.Add(Pause)
}

// Seated says who is in a room on one node.
type Seated struct{ Host, Entrant bool }

// Due is when that node next has to change the room; zero for never.
func (p Progress) Due(here Seated) (due time.Time) {
	switch phase := p.Phase(); {
	case phase == Running:
		due = p.Round.Deadline
	case phase == Between && here.Entrant:
		due = p.nextRoundAt()
	case !p.Ended():
		due = p.Room.ExpiresAt
	}
	if here.Host && p.NeedsHost() && p.renewalDue().Before(due) {
		return p.renewalDue()
	}
	return due
}

// IsSetter reports whether the player chose the room's secret.
func (p Progress) IsSetter(player int64) bool {
	return p.Room.SecretChosen && player != 0 && player == p.Room.Host
}

// lists reports whether an entrant has a row in the standings. Where the room
// runs without its host, the host may have joined only to manage it.
func (p Progress) lists(e store.Entrant, played bool) bool {
	return (!e.Removed || e.KeepsRow) && !p.IsSetter(e.Player) &&
		(played || !p.Room.IsHostSeat(e) || p.Room.SharedClock)
}

// freshGame is an entrant's game in the latest round, before its first move.
func (p Progress) freshGame(e store.Entrant, bot bool) store.Game {
	g := store.Game{
		ID: e.GameID(p.Round.Number), Player: e.Player, Retake: e.Retakes, Kind: p.Room.Kind, Rules: p.Room.Rules,
		Secret: p.Round.Secret, Bot: bot, Room: p.Room.Code, Round: p.Round.Number, Outcome: game.Playing,
	}
	switch {
	case p.Round.Seed != "":
		g.Secret = codes.SecretFrom(g.Rules, p.Round.Seed, e.Player)
	case !p.Room.SharedSecret:
		g.Secret = codes.Secret(g.Rules)
	}
	return g
}
