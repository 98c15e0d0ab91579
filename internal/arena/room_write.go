package arena

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/codes"
	"codebreaker/internal/rooms"
	"codebreaker/internal/store"
)

// idleLife is how long a room waits for someone to start it, or go on with it.
const idleLife = day

// roomTxn is a write to a room, which it holds locked.
type roomTxn struct {
	*txn
	rooms.Progress
}

// lockRoom also applies whatever has fallen due. The caller must save.
func (t *txn) lockRoom(code string) *roomTxn {
	r := &roomTxn{txn: t}
	r.Room, _ = t.Room(code) // rooms are never deleted
	r.Round, _ = t.LastRound(code)
	r.Room.Version++

	now := t.Now()
	var here rooms.Seated
	if live := t.arena.rooms.find(code); live != nil {
		here = live.seated()
	}
	if here.Host && !now.Before(r.RenewalDue()) {
		r.Room.HostUntil = now.Add(rooms.HostLease)
	}
	if r.Phase() == rooms.Running && !now.Before(r.Round.Deadline) {
		r.endRound(r.Round.Deadline)
	}
	if !r.Ended() && !now.Before(r.Room.ExpiresAt) {
		r.Room.EndedAt = r.Room.ExpiresAt
	}
	// Only an entrant's own node starts a round, so none is played to an empty room.
	if r.Phase() == rooms.Between && here.Entrant && !now.Before(r.NextRoundAt()) {
		r.startRound(codes.Secret(r.Room.Rules))
	}
	r.startRematchIfReady()
	return r
}

// startRematchIfReady waits for those who are still in the room before, and
// for a second player unless that room had only one.
func (r *roomTxn) startRematchIfReady() {
	if r.Phase() != rooms.Gathering || r.Room.StartsWith == 0 {
		return
	}
	joined, undecided := r.RematchTurnout(r.Room.Code, r.arena.store.Node())
	r.Room.StartsWith = max(joined+undecided, min(r.Room.StartsWith, 2))
	if joined >= r.Room.StartsWith {
		r.startRound(codes.Secret(r.Room.Rules))
	}
}

func (r *roomTxn) save() { r.UpdateRoom(r.Room) }

func (r *roomTxn) startRound(secret game.Code) {
	r.Round = store.Round{
		Room: r.Room.Code, Number: r.Round.Number + 1, Secret: secret,
		StartedAt: r.Now(), Deadline: r.Now().Add(r.Room.RoundTime),
	}
	r.AddRound(r.Round)
	r.Room.ExpiresAt = r.Round.Deadline
	if r.Room.Kind.Traits().SharedClock && r.Round.Number < r.Room.Rounds {
		r.Room.ExpiresAt = r.Round.Deadline.Add(idleLife)
	}
}

func (r *roomTxn) endRound(at time.Time) {
	r.Round.EndedAt = at
	r.EndRound(r.Round)
	for _, g := range r.UnfinishedRoomGames(r.Room.Code) {
		g.Outcome, g.PlayedAt, g.RoomVersion = game.Lost, at, r.Room.Version
		r.UpdateGame(g)
		r.ended = append(r.ended, g)
	}
	if r.Round.Number == r.Room.Rounds || !r.Room.Kind.Traits().SharedClock {
		r.Room.EndedAt = at
	}
}

// endRoundIfAllDone leaves a challenge open, for whoever comes later.
func (r *roomTxn) endRoundIfAllDone() {
	if r.Room.Kind.Traits().EndsWhenAllDone && r.Phase() == rooms.Running && !r.AnyoneStillPlaying(r.Room.Code, r.Round.Number) {
		r.endRound(r.Now())
	}
}

func (r *roomTxn) end() {
	if r.Phase() == rooms.Running {
		r.endRound(r.Now())
	}
	if !r.Ended() {
		r.Room.EndedAt = r.Now()
	}
}

func (r *roomTxn) putEntrant(e store.Entrant) {
	r.PutEntrant(e)
	r.Room.RosterVersion = r.Room.Version
}

// spendKeys keeps keys that are leaving a player from joining as someone new,
// which would be a second try.
func (r *roomTxn) spendKeys(player int64, keys []store.Key) {
	e, entered := r.Entrant(r.Room.Code, player)
	if r.Ended() || !(e.Removed || entered && r.Round.Number > 0 || r.IsSetter(player)) {
		return
	}
	for _, key := range keys {
		r.SpendKey(store.SpentKey{Room: r.Room.Code, Fingerprint: key.Fingerprint, Removed: e.Removed})
	}
}

// forget prepares the room for a player's erasure. A row in the standings
// stays, since others' ranks rest on it; any other seat goes.
func (r *roomTxn) forget(player int64) {
	r.Room.RosterVersion = r.Room.Version
	e, _ := r.Entrant(r.Room.Code, player)
	g, played := r.Game(store.RoomGameID(r.Room.Code, r.Round.Number, player))
	switch {
	case r.Round.Number == 0 || !r.Lists(e, played):
		r.DeleteEntrant(r.Room.Code, player)
	case g.Outcome == game.Playing:
		g.Outcome, g.PlayedAt, g.RoomVersion = game.Quit, r.Now(), r.Room.Version
		r.UpdateGame(g)
	}
	if r.Room.Host == player {
		r.Room.Host = 0
		if r.Phase() == rooms.Gathering {
			r.end()
		}
	}
}
