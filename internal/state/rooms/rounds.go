package rooms

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// ErrRoundOn refuses to start a round during another.
var ErrRoundOn = refused("a round is already on")

// ComputerRound is the computer's game, and the secret that it played against.
// That game can take the solver seconds, which the store's writer must not spend,
// so the caller works it out before the write that starts the round.
type ComputerRound struct {
	Level  string
	Secret game.Code
	Game   store.ComputerGame
}

// Start begins the next round, as the host asks. computer is nil unless the computer plays.
func (r *Tx) Start(computer *ComputerRound) error {
	switch {
	case r.Phase() == Running:
		return ErrRoundOn
	case r.Ended():
		return r.EndedError()
	case len(notRemoved(r.entrants())) == 0:
		return refused("nobody has joined yet")
	}
	r.startNextRound(computer)
	return nil
}

// StartComputerRound begins a round with the computer that no host starts, if it is still due.
func (w *Writer) StartComputerRound(t *transaction.Tx, code string, computer *ComputerRound) {
	w.update(t, code, func(r *Tx) {
		if r.roundIsDue() {
			r.startNextRound(computer)
		} else {
			r.rosterChanged() // the copy may have counted someone who has gone
		}
	})
}

// startRoundIfDue leaves a round with the computer to StartComputerRound.
func (r *Tx) startRoundIfDue() {
	if r.roundIsDue() && r.Room.ComputerLevel == "" {
		r.startNextRound(nil)
	}
}

// roundIsDue reports whether the next round should begin without the host.
func (r *Tx) roundIsDue() bool {
	if r.Phase() == Between {
		// Only an entrant's own node starts a round, so none is played to an empty room.
		return r.here.Entrant && !r.Now().Before(r.nextRoundAt())
	}
	return r.countRematch()
}

// countRematch brings StartsWith up to date, and reports whether so many have
// joined. A rematch waits for those who are still in the room before, and for a
// second player unless that room had only one, or the computer plays.
func (r *Tx) countRematch() (ready bool) {
	if r.Phase() != Gathering || r.Room.StartsWith == 0 {
		return false
	}
	joined, undecided := r.RematchTurnout(r.Room.Code, r.writer.Node)
	fewest := min(r.Room.StartsWith, 2)
	if r.Room.ComputerLevel != "" {
		fewest = 1
	}
	r.Room.StartsWith = max(joined+undecided, fewest)
	return joined >= r.Room.StartsWith
}

// startNextRound begins a round with a random secret, or with the one that the computer has played.
func (r *Tx) startNextRound(computer *ComputerRound) {
	if computer == nil {
		r.startRound(codes.Secret(r.Room.Rules))
		return
	}
	r.startRound(computer.Secret)
	played := computer.Game
	played.Room, played.Round = r.Room.Code, r.Round.Number
	r.PutComputerGame(played)
}

func (r *Tx) startRound(secret game.Code) {
	r.Round = store.Round{
		Room: r.Room.Code, Number: r.Round.Number + 1, Secret: secret,
		StartedAt: r.Now(), Deadline: r.Now().Add(r.Room.RoundTime),
	}
	if r.Room.SharedClock && !r.Room.SharedSecret {
		r.Round.Seed = codes.Seed()
	}
	r.AddRound(r.Round)
	r.Room.ExpiresAt = r.Round.Deadline
	if r.Room.SharedClock && r.Round.Number < r.Room.Rounds {
		r.Room.ExpiresAt = r.Round.Deadline.Add(idleLife)
	}
}

func (r *Tx) endRound(at time.Time) {
	r.Round.EndedAt = at
	r.UpdateRound(r.Round)
	for _, g := range r.LoseUnfinishedGames(r.Room, at) {
		r.NoteEnded(g)
	}
	if r.Round.Number == r.Room.Rounds || !r.Room.SharedClock {
		r.finish(at)
	}
}

// endRoundIfAllDone leaves a challenge open, for whoever comes later.
func (r *Tx) endRoundIfAllDone() {
	if r.Room.SharedClock && r.Phase() == Running && !r.anyoneStillPlaying() {
		r.endRound(r.Now())
	}
}

// anyoneStillPlaying first checks one entrant who is still playing in this node's
// copy. That usually settles it without reading everyone's games.
func (r *Tx) anyoneStillPlaying() bool {
	e, seated := r.Entrant(r.Room.Code, r.known.stillPlaying(r.Actor.ID))
	if seated && !e.Removed && e.Name != "" && e.FirstRound <= r.Round.Number {
		g, moved := r.Game(store.RoomGameID(r.Room.Code, r.Round.Number, e.Player))
		if !moved || g.Outcome == game.Playing {
			return true
		}
	}
	return r.AnyoneStillPlaying(r.Room.Code, r.Round.Number)
}

// endNow ends the room ahead of its time. A round that is on is cut off, for the computer too.
// On a shared clock it counts for nobody, or a host could end it while ahead.
func (r *Tx) endNow() {
	if r.Phase() == Running {
		for _, g := range r.ComputerGames(r.Room.Code, r.Round.Number) {
			r.PutComputerGame(g.Within(r.Now().Sub(r.Round.StartedAt)))
		}
		r.Round.Cancelled = r.Room.SharedClock
		r.endRound(r.Now())
	}
	r.finish(r.Now())
}

// finish is the one place where a room ends. No round may be on.
func (r *Tx) finish(at time.Time) {
	if !r.Ended() {
		r.Room.EndedAt = at
		r.storeResult()
	}
}

// storeResult gives each entrant of a finished duel their rank by the rule of the standings, for head-to-head.
func (r *Tx) storeResult() {
	if r.Phase() != Finished || !r.Room.Paired || r.Round.Cancelled {
		return
	}
	st := &State{Progress: r.Progress, rounds: r.Rounds(r.Room.Code)}
	st.readStandings(r.Tx.Tx, r.writer.Node, r.known)
	for _, e := range st.records {
		rank := 1
		for _, other := range st.records {
			if st.compare(&other.standing, &e.standing) < 0 {
				rank++
			}
		}
		r.SetFinalRank(r.Room.Code, e.Player, rank)
	}
}
