package arena

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/codes"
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

// seated says who is in a room on this node.
type seated struct{ host, entrant bool }

// due is when the room next changes by itself; zero for never.
func (p progress) due(here seated) (due time.Time) {
	switch p.phase() {
	case Gathering:
		due = p.room.ExpiresAt
	case Running:
		due = p.round.Deadline
	case Between:
		if due = p.room.ExpiresAt; here.entrant {
			due = p.nextRoundAt()
		}
	}
	if here.host && p.needsHost() && p.renewalDue().Before(due) {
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
	var here seated
	if live := t.arena.rooms.find(code); live != nil {
		here = live.seated()
	}
	if here.host && !now.Before(r.renewalDue()) {
		r.room.HostUntil = now.Add(hostLease)
	}
	if r.phase() == Running && !now.Before(r.round.Deadline) {
		r.endRound(r.round.Deadline)
	}
	if r.room.EndedAt.IsZero() && !now.Before(r.room.ExpiresAt) {
		r.room.EndedAt = r.room.ExpiresAt
	}
	// Only an entrant's own node starts a round, so none is played to an empty room.
	if r.phase() == Between && here.entrant && !now.Before(r.nextRoundAt()) {
		r.startRound(codes.Secret(r.room.Rules))
	}
	r.startRematchIfReady()
	return r
}

// startRematchIfReady waits for those who are still in the room before, and
// for a second player unless that room had only one.
func (r *roomTxn) startRematchIfReady() {
	if r.phase() != Gathering || r.room.StartsWith == 0 {
		return
	}
	joined, undecided := r.RematchTurnout(r.room.Code, r.arena.store.Node())
	r.room.StartsWith = max(joined+undecided, min(r.room.StartsWith, 2))
	if joined >= r.room.StartsWith {
		r.startRound(codes.Secret(r.room.Rules))
	}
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
	if r.room.Kind.Traits().EndsWhenAllDone && r.phase() == Running && !r.AnyoneStillPlaying(r.room.Code, r.round.Number) {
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

// isSetter reports whether the player chose the room's secret.
func (p progress) isSetter(player int64) bool {
	return p.room.SecretChosen && player != 0 && player == p.room.Host
}

// spendKeys keeps keys that are leaving a player from joining as someone new,
// which would be a second try.
func (r *roomTxn) spendKeys(player int64, keys []store.Key) {
	e, entered := r.Entrant(r.room.Code, player)
	if !r.room.EndedAt.IsZero() || !(e.Removed || entered && r.round.Number > 0 || r.isSetter(player)) {
		return
	}
	for _, key := range keys {
		r.SpendKey(store.SpentKey{Room: r.room.Code, Fingerprint: key.Fingerprint, Removed: e.Removed})
	}
}

// forget prepares the room for a player's erasure. A row in the standings
// stays, since others' ranks rest on it; any other seat goes.
func (r *roomTxn) forget(player int64) {
	r.room.RosterVersion = r.room.Version
	e, _ := r.Entrant(r.room.Code, player)
	g, played := r.Game(store.RoomGameID(r.room.Code, r.round.Number, player))
	switch {
	case r.round.Number == 0 || !r.lists(e, played):
		r.DeleteEntrant(r.room.Code, player)
	case g.Outcome == game.Playing:
		g.Outcome, g.PlayedAt, g.RoomVersion = game.Quit, r.Now(), r.room.Version
		r.UpdateGame(g)
	}
	if r.room.Host == player {
		r.room.Host = 0
		if r.phase() == Gathering {
			r.end()
		}
	}
}

// lists reports whether an entrant has a row in the standings. The host of a
// room without a shared clock may have come only to manage it.
func (p progress) lists(e store.Entrant, played bool) bool {
	return !e.Removed && !p.isSetter(e.Player) && (played || e.Player != p.room.Host || p.room.Kind.Traits().SharedClock)
}

// earnedSecret reports whether a game in a challenge has shown its player the
// secret and everyone's guesses. Quitting does not.
func earnedSecret(g store.Game) bool {
	return g.Kind.Traits().RevealsOnFinish && (g.Outcome == game.Won || len(g.Guesses) == g.Rules.Limit)
}
