package rooms

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

const (
	// ReturnTime is how long one who has finished a duel waits for one who is away.
	ReturnTime = 20 * time.Second
	// FirstGuessTime is how far into a duel one who has not guessed counts as there.
	FirstGuessTime = time.Minute
)

// duelTime grows with the board, since nobody is asked for it.
func duelTime(rules game.Rules) time.Duration {
	const eachPeg, longest = 7500 * time.Millisecond, 30 * time.Minute
	return min(max((eachPeg*time.Duration(rules.Length*rules.Limit)).Round(time.Minute), DefaultRoundTime), longest)
}

// StartDuel opens a room for these players and starts its round. It has no host,
// so neither side has any power over the other. computer is nil between two people.
func (w *Writer) StartDuel(t *transaction.Tx, rules game.Rules, forBots bool, computer *ComputerRound,
	players ...store.Player) (code string) {
	var level string
	if computer != nil {
		level = computer.Level
	}
	r := w.add(t, store.Room{
		Kind: kinds.Duel, Choices: kinds.Duel.Preset().Choices, Paired: true, ForBots: forBots,
		Rules: rules, ComputerLevel: level, Rounds: 1, RoundTime: duelTime(rules),
		ExpiresAt: t.Now(), HostUntil: t.Now(),
	})
	var entrants []store.Entrant
	for i, player := range players {
		e := store.Entrant{Room: r.Room.Code, Player: player.ID, Number: i + 1, FirstRound: 1, JoinedAt: t.Now()}
		e.Name = r.distinctName(r.personalName(player.Name), entrants)
		entrants = append(entrants, e)
		r.putEntrant(e)
	}
	r.startNextRound(computer)
	r.UpdateRoom(r.Room)
	return r.Room.Code
}

// hurryAbsentees brings a round's deadline forward while those who have finished
// wait only for someone who is away, and puts it back if that player returns.
func (r *Tx) hurryAbsentees() {
	if !r.Room.Paired || r.Room.ComputerLevel != "" || r.Phase() != Running {
		return
	}
	var awaited, attended bool
	cutOff := r.Now().Add(ReturnTime)
	for _, a := range r.Attendance(r.Room.Code, r.Round.Number, r.writer.Node) {
		switch silentUntil := r.Round.StartedAt.Add(FirstGuessTime); {
		case a.Finished:
			awaited = true
		case a.Seated && a.Begun:
			attended = true
		case a.Seated && silentUntil.After(cutOff):
			cutOff = silentUntil
		}
	}
	deadline := r.Room.ExpiresAt // of a room's last round, unless that is hurried
	if awaited && !attended {
		deadline = r.Round.Deadline
		if cutOff.Before(deadline) {
			deadline = cutOff
		}
	}
	if !deadline.Equal(r.Round.Deadline) {
		r.Round.Deadline = deadline
		r.UpdateRound(r.Round)
	}
}
