// Package computer plays a round as a computer player, at a human pace. Its levels
// are measured in docs/reference/duels.md.
package computer

import (
	"context"
	"math/rand/v2"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// style is what makes a level.
type style struct {
	hints  bool
	latest int           // the chance in 100 of heeding the latest row
	recall int           // and each earlier one
	pace   time.Duration // the mean time for each peg of a guess
}

// styles has an entry for each of kinds.ComputerLevels.
var styles = map[string]style{
	"easy":    {latest: 60, recall: 15, pace: 7 * time.Second},
	"medium":  {latest: 90, recall: 50, pace: 5500 * time.Millisecond},
	"hard":    {latest: 100, recall: 85, pace: 4 * time.Second},
	"perfect": {hints: true, latest: 100, recall: 100, pace: 3 * time.Second},
}

// Move is one of a computer player's rows.
type Move struct {
	game.Row
	After time.Duration // since the round began, in whole milliseconds
}

// Play returns a computer player's whole game, up to its win or the rules' limit. All that
// it learns of the secret is what reply says to each of its guesses, so the same
// rules, level, seed and replies give the same moves. Perfect's are exact only
// on one release and kind of processor, as hints are, so store them.
//
// It fails with [problem.Usage] on bad rules or a bad level, and otherwise only
// if the pool does: all of the work is done in its queue and within its share.
func Play(ctx context.Context, pool *solver.Pool, rules game.Rules, level string, seed uint64,
	reply func(guess game.Code) game.Feedback,
) ([]Move, error) {
	s, ok := styles[level]
	if !ok {
		return nil, problem.New(problem.Usage, "the computer has no level %s", typed.Quote(level))
	}
	p := player{style: s, rules: rules, random: rand.New(rand.NewPCG(seed, 1))}
	// The clock has a stream of its own, so the time of a move says nothing of the position.
	clock := rand.New(rand.NewPCG(seed, 2))
	var moves []Move
	var elapsed time.Duration
	err := pool.Series(ctx, rules, func(turn solver.Turn) (done bool) {
		guess := p.choose(turn)
		row := game.Row{Guess: guess, Feedback: reply(guess)}
		elapsed += p.thinkingTime(clock)
		p.rows, moves = append(p.rows, row), append(moves, Move{Row: row, After: elapsed})
		return len(moves) == rules.Limit || row.Feedback == rules.Score(guess, guess)
	})
	if err != nil {
		return nil, err
	}
	return moves, nil
}

// player is a computer player in mid-game.
type player struct {
	style
	rules  game.Rules
	random *rand.Rand
	rows   []game.Row
}

// thinkingTime is from half to one and a half times the pace. The first guess
// takes half of that, since there is nothing to think about.
func (p *player) thinkingTime(clock *rand.Rand) time.Duration {
	mean := p.pace.Milliseconds() * int64(p.rules.Length)
	if len(p.rows) == 0 {
		mean /= 2
	}
	return time.Duration(mean/2+clock.Int64N(mean)) * time.Millisecond
}
