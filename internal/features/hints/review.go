package hints

import (
	"context"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/advice"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

// Review is a finished game, guess by guess.
type Review struct {
	Game   views.Game
	Steps  []solver.Step
	Advice advice.Game
	Par    int // see [Par]
}

// ReviewGame goes through one of the player's finished games, or one in a room
// that they oversee. The id "" is their latest.
func ReviewGame(ctx context.Context, s *arena.Session, id string) (review Review, err error) {
	core := arena.CoreOf(s)
	review.Game, err = core.Reviewable(id)
	if err == nil {
		review.Steps, err = askSolver(ctx, s, review.Game.Rules, review.Game.Rows, (*solver.Pool).Review)
	}
	if err == nil {
		review.Par, err = Par(ctx, s, review.Game)
	}
	if err != nil {
		return Review{}, err
	}
	review.Advice = advice.On(review.Game.Rules, review.Steps)
	return review, nil
}

// Par is the number of guesses that the solver takes on a game's secret. A view
// holds that only once it may be shown, so par tells nothing early.
func Par(ctx context.Context, s *arena.Session, g views.Game) (int, error) {
	if g.Secret == "" {
		return 0, problem.New(problem.Refused, "par shows only once the code does")
	}
	pool, ctx := arena.CoreOf(s).Solver(ctx)
	return pool.Par(ctx, g.Rules, g.Secret)
}

// Misfits maps each row whose guess could not have been the secret to the first earlier row
// that showed it. Both count from 0.
func Misfits(rules game.Rules, rows []game.Row) map[int]int {
	misfits := map[int]int{}
	for i, row := range rows {
		if earlier, ruledOut := solver.RuledOutBy(rules, rows[:i], row.Guess); ruledOut {
			misfits[i] = earlier
		}
	}
	return misfits
}
