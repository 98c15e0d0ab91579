package arena

import (
	"math/rand/v2"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/rival"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// DefaultRival is the level of the computer player when none is named.
const DefaultRival = string(rival.Medium)

// A computer player's game can take the solver seconds, which the store's writer
// must not spend. So a session works it out first, in its own share of the
// solver, and hands it to the write that starts the round.

// rivalRound is the computer's game, and the secret that it played against.
type rivalRound struct {
	level  string
	secret game.Code
	game   store.RivalGame
}

var errRivalUnderWay = problem.New(problem.Busy, "the computer's game is being worked out")

func checkRival(level string) error {
	if level == "" || slices.Contains(kinds.RivalLevels(), level) {
		return nil
	}
	return problem.New(problem.Usage, "the computer has no level %s; choose from %s", typed.Quote(level), strings.Join(kinds.RivalLevels(), ", "))
}

// playRival works out the computer's game on a new secret, and stops if the
// session ends. It returns nil if level is "".
func (s *Session) playRival(rules game.Rules, level string) (*rivalRound, error) {
	if level == "" {
		return nil, nil
	}
	round := &rivalRound{level: level, secret: codes.Secret(rules)}
	moves, err := rival.Play(s.asking(s.ctx), s.arena.solver, rules, rival.Level(level), rand.Uint64(),
		func(guess game.Code) game.Feedback { return rules.Score(round.secret, guess) })
	for _, move := range moves {
		round.game.Guesses = append(round.game.Guesses, string(move.Guess))
		round.game.Millis = append(round.game.Millis, int(move.After.Milliseconds()))
	}
	return round, err
}

// startNextRound begins a round with a random secret. computer is nil unless the room has a rival.
func (r *roomTxn) startNextRound(computer *rivalRound) {
	if computer == nil {
		r.startRound(codes.Secret(r.Room.Rules))
		return
	}
	r.startRound(computer.secret)
	played := computer.game
	played.Room, played.Round = r.Room.Code, r.Round.Number
	r.PutRivalGame(played)
}

// startRivalRound begins a round that no host starts. The computer's game counts
// against the entrant given, and if they leave the alarm tries again with another.
func (r *liveRoom) startRivalRound(entrant *Seat, room store.Room) error {
	if !r.playingRival.TryLock() {
		return errRivalUnderWay
	}
	defer r.playingRival.Unlock()
	computer, err := entrant.session.playRival(room.Rules, room.Rival)
	if err != nil {
		return err
	}
	return r.arena.update(func(t *txn) {
		locked := t.lockRoom(r.code)
		if locked.roundIsDue() {
			locked.startNextRound(computer)
		} else {
			locked.rosterChanged() // the copy may have counted someone who has gone
		}
		locked.save()
	})
}

// stopRival is for a round that is cut off, which catches the computer as it does people.
func (r *roomTxn) stopRival() {
	for _, g := range r.RivalGames(r.Room.Code, r.Round.Number) {
		r.PutRivalGame(g.Within(r.Now().Sub(r.Round.StartedAt)))
	}
}

// personalName stands in for an account's name that could pass for the computer's.
func (r *roomTxn) personalName(name string) string {
	if names.LikeComputer(name, r.Room.Rival != "") {
		return "Player"
	}
	return name
}
