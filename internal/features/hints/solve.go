package hints

import (
	"context"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/solver"
)

// Solve suggests the next guess for a game that is played elsewhere.
func Solve(ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row) (solver.Hint, error) {
	if err := arena.CheckSecret(rules, ""); err != nil {
		return solver.Hint{}, err
	}
	pool, ctx := arena.CoreOf(s).Solver(ctx)
	return pool.Hint(ctx, rules, rows)
}

// Fitting names the codes that fit the rows of a game played elsewhere, if they are few.
func Fitting(ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row) (solver.List, error) {
	if err := arena.CheckSecret(rules, ""); err != nil {
		return solver.List{}, err
	}
	pool, ctx := arena.CoreOf(s).Solver(ctx)
	return pool.List(ctx, rules, rows)
}

// Crack shows the solver finding a secret.
func Crack(ctx context.Context, s *arena.Session, rules game.Rules, secret game.Code) ([]solver.Step, error) {
	if err := arena.CheckSecret(rules, secret); err != nil {
		return nil, err
	}
	pool, ctx := arena.CoreOf(s).Solver(ctx)
	return pool.Crack(ctx, rules, secret)
}
