package arena

import (
	"math/rand/v2"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/computer"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

var errComputerUnderWay = problem.New(problem.Busy, "the computer's game is being worked out")

// playComputer works out the computer's game on a new secret, and stops if the
// session ends. It returns nil if level is "".
func (s *Session) playComputer(rules game.Rules, level string) (*rooms.ComputerRound, error) {
	if level == "" {
		return nil, nil
	}
	round := &rooms.ComputerRound{Level: level, Secret: codes.Secret(rules)}
	moves, err := computer.Play(s.asking(s.ctx), s.arena.solver, rules, level, rand.Uint64(),
		func(guess game.Code) game.Feedback { return rules.Score(round.Secret, guess) })
	for _, move := range moves {
		round.Game.Guesses = append(round.Game.Guesses, string(move.Guess))
		round.Game.Millis = append(round.Game.Millis, int(move.After.Milliseconds()))
	}
	return round, err
}

// startComputerRound begins a round that no host starts. The computer's game uses the entrant's
// share of the solver. If they leave meanwhile, the room's alarm tries again with another entrant.
func (r *liveRoom) startComputerRound(entrant *Seat, room store.Room) error {
	if !r.playingComputer.TryLock() {
		return errComputerUnderWay
	}
	defer r.playingComputer.Unlock()
	round, err := entrant.session.playComputer(room.Rules, room.ComputerLevel)
	if err != nil {
		return err
	}
	return r.arena.db.Update(func(t *transaction.Tx) { r.arena.writer.StartComputerRound(t, r.code, round) })
}
