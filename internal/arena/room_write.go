package arena

import (
	"cmp"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

// idleLife is how long a room waits for someone to start it, or go on with it.
const idleLife = day

// roomTxn is a write to a room, which it holds locked.
type roomTxn struct {
	*txn
	rooms.Progress
	known *rooms.State // this node's copy, which may be behind, or empty
	here  rooms.Seated // on this node
}

// lockRoom also applies whatever has fallen due. The caller must save.
func (t *txn) lockRoom(code string) *roomTxn {
	r := &roomTxn{txn: t, known: &rooms.State{}}
	if r.Room, _ = t.Room(code); r.gone() {
		return r
	}
	r.Round, _ = t.LastRound(code)
	r.Room.Version++

	now := t.Now()
	if live := t.arena.rooms.find(code); live != nil {
		r.here, r.known = live.seated(), cmp.Or(live.state.Load(), r.known)
	}
	if r.here.Host && !now.Before(r.RenewalDue()) {
		r.Room.HostUntil = now.Add(rooms.HostLease)
	}
	if r.Phase() == rooms.Running && !now.Before(r.Round.Deadline) {
		r.endRound(r.Round.Deadline)
	}
	if !r.Ended() && !now.Before(r.Room.ExpiresAt) {
		r.Room.EndedAt = r.Room.ExpiresAt
	}
	r.startRoundIfDue()
	return r
}

// startRoundIfDue leaves a round with the computer to startRivalRound.
func (r *roomTxn) startRoundIfDue() {
	if r.roundIsDue() && r.Room.Rival == "" {
		r.startNextRound(nil)
	}
}

// roundIsDue reports whether the next round should begin without the host.
func (r *roomTxn) roundIsDue() bool {
	if r.Phase() == rooms.Between {
		// Only an entrant's own node starts a round, so none is played to an empty room.
		return r.here.Entrant && !r.Now().Before(r.NextRoundAt())
	}
	return r.countRematch()
}

// countRematch brings StartsWith up to date, and reports whether so many have
// joined. A rematch waits for those who are still in the room before, and for a
// second player unless that room had only one, or the computer plays.
func (r *roomTxn) countRematch() (ready bool) {
	if r.Phase() != rooms.Gathering || r.Room.StartsWith == 0 {
		return false
	}
	joined, undecided := r.RematchTurnout(r.Room.Code, r.arena.store.Node())
	fewest := min(r.Room.StartsWith, 2)
	if r.Room.Rival != "" {
		fewest = 1
	}
	r.Room.StartsWith = max(joined+undecided, fewest)
	return joined >= r.Room.StartsWith
}

// gone reports whether the room has been deleted, or is being.
func (r *roomTxn) gone() bool { return r.Room.Code == "" }

func (r *roomTxn) save() {
	if r.gone() {
		return
	}
	r.hurryAbsentees()
	r.UpdateRoom(r.Room)
	if r.Room.Listed && (r.Round.Number == 0 || r.Round.StartedAt.Equal(r.Now())) {
		r.Announce(store.Change{Topic: store.WaitingChanged})
	}
}

func (r *roomTxn) startRound(secret game.Code) {
	r.Round = store.Round{
		Room: r.Room.Code, Number: r.Round.Number + 1, Secret: secret,
		StartedAt: r.Now(), Deadline: r.Now().Add(r.Room.RoundTime),
	}
	r.AddRound(r.Round)
	r.Room.ExpiresAt = r.Round.Deadline
	if r.Room.SharedClock && r.Round.Number < r.Room.Rounds {
		r.Room.ExpiresAt = r.Round.Deadline.Add(idleLife)
	}
}

func (r *roomTxn) endRound(at time.Time) {
	r.Round.EndedAt = at
	r.UpdateRound(r.Round)
	for _, g := range r.UnfinishedRoomGames(r.Room.Code) {
		g.Outcome, g.PlayedAt, g.RoomVersion = game.Lost, at, r.Room.Version
		r.UpdateGame(g)
		r.NoteEnded(g)
	}
	if r.Round.Number == r.Room.Rounds || !r.Room.SharedClock {
		r.Room.EndedAt = at
	}
}

// endRoundIfAllDone leaves a challenge open, for whoever comes later.
func (r *roomTxn) endRoundIfAllDone() {
	if r.Room.SharedClock && r.Phase() == rooms.Running && !r.anyoneStillPlaying() {
		r.endRound(r.Now())
	}
}

// anyoneStillPlaying first asks after one whom this node knows to be, which
// spares it a look at everyone's games.
func (r *roomTxn) anyoneStillPlaying() bool {
	e, seated := r.Entrant(r.Room.Code, r.known.StillPlaying(r.Actor.ID))
	if seated && !e.Removed && e.Name != "" && e.FirstRound <= r.Round.Number {
		if g, moved := r.Game(store.RoomGameID(r.Room.Code, r.Round.Number, e.Player)); !moved || g.Outcome == game.Playing {
			return true
		}
	}
	return r.AnyoneStillPlaying(r.Room.Code, r.Round.Number)
}

func (r *roomTxn) end() {
	if r.Phase() == rooms.Running {
		r.stopRival()
		r.endRound(r.Now())
	}
	if !r.Ended() {
		r.Room.EndedAt = r.Now()
	}
}

func (r *roomTxn) putEntrant(e store.Entrant) {
	r.PutEntrant(e)
	r.StampEntrant(r.Room, e.Player)
	r.Room.RosterVersion = r.Room.Version
}

// rosterChanged has every node read all entrants again. It is for a change that
// putEntrant does not make.
func (r *roomTxn) rosterChanged() {
	r.RequireReread(r.Room)
	r.Room.RosterVersion = r.Room.Version
}

// entrants reads only what this node's copy lacks.
func (r *roomTxn) entrants() []store.Entrant {
	return r.known.Reread(r.Tx.Tx, r.Room, r.arena.store.Node()).Entrants()
}

// forget goes on without a player who is being erased. A row in the standings
// stays, since others' ranks rest on it; any other seat goes.
func (r *roomTxn) forget(player int64) {
	r.rosterChanged()
	e, _ := r.Entrant(r.Room.Code, player)
	g, unfinished := r.UnfinishedGameIn(r.Room.Code, player)
	switch {
	case r.Round.Number == 0 || !r.Lists(e, r.HasGamesIn(r.Room.Code, player)):
		r.DeleteEntrant(r.Room.Code, player)
	case unfinished:
		g.Outcome, g.PlayedAt, g.RoomVersion = game.Quit, r.Now(), r.Room.Version
		r.UpdateGame(g)
	}
	r.EraseEntrant(r.Room.Code, player)
	if r.Room.Host == player {
		r.Room.Host = 0
		if r.Phase() == rooms.Gathering {
			r.end()
		}
	}
}
