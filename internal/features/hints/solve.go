package hints

import (
	"context"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/solver"
)

// Solve suggests the next guess for a game that is played elsewhere.
func Solve(ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row) (solver.Hint, error) {
	return aboutRows(ctx, s, rules, rows, (*solver.Pool).Hint)
}

// Fitting names the codes that fit the rows of a game played elsewhere, if they are few.
func Fitting(ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row) (solver.List, error) {
	return aboutRows(ctx, s, rules, rows, (*solver.Pool).List)
}

// aboutRows puts a question to the solver, unless the rows are of a game that it must stay out of.
func aboutRows[T any](ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row,
	ask func(*solver.Pool, context.Context, game.Rules, []game.Row) (T, error),
) (answer T, err error) {
	core := arena.CoreOf(s)
	if err := arena.CheckSecret(rules, ""); err != nil {
		return answer, err
	}
	if err := refuseOwnRows(core, rules, rows); err != nil {
		return answer, err
	}
	pool, ctx := core.Solver(ctx)
	return ask(pool, ctx, rules, rows)
}

// Crack shows the solver finding a secret.
func Crack(ctx context.Context, s *arena.Session, rules game.Rules, secret game.Code) ([]solver.Step, error) {
	if err := arena.CheckSecret(rules, secret); err != nil {
		return nil, err
	}
	pool, ctx := arena.CoreOf(s).Solver(ctx)
	steps, err := pool.Crack(ctx, rules, secret)
	if err == nil {
		err = refuseOwnSteps(arena.CoreOf(s), rules, steps)
	}
	if err != nil {
		return nil, err
	}
	return steps, nil
}
