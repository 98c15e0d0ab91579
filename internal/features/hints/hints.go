// Package hints puts the solver at a player's service: hints and a coach during
// a practice game, a review after any game, and help with a game played elsewhere.
//
// A function that takes a context can take a while. It stops when the context
// ends, which should be the session's or one made from it.
package hints

import (
	"cmp"
	"context"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

var (
	errNoHints = problem.New(problem.Refused,
		"ranked games and rooms have no hints; start a game with --practice to get them")
	errNoList = problem.New(problem.Refused,
		"ranked games and rooms do not list the codes left; start a game with --practice to see them")
)

// Next suggests a guess, if the game is Assisted.
func Next(ctx context.Context, s *arena.Session, g views.Game) (solver.Hint, error) {
	switch {
	case !g.Assisted:
		return solver.Hint{}, errNoHints
	case g.Outcome != game.Playing:
		return solver.Hint{}, problem.New(problem.Refused, "this game is over")
	}
	return Solve(ctx, s, g.Rules, g.Rows)
}

// Remaining counts the codes still possible, if the game is Assisted.
func Remaining(ctx context.Context, s *arena.Session, g views.Game) (solver.Count, error) {
	if !g.Assisted {
		return solver.Count{}, errNoHints
	}
	list, err := Fitting(ctx, s, g.Rules, g.Rows)
	return list.Remaining, err
}

// List names the codes still possible, if the game is Assisted and they are few.
func List(ctx context.Context, s *arena.Session, g views.Game) (solver.List, error) {
	if !g.Assisted {
		return solver.List{}, errNoList
	}
	return Fitting(ctx, s, g.Rules, g.Rows)
}

// Coach names the first row, counting from 0, that shows that guess cannot be
// the secret. A row that is the guess itself counts. It is instant, and silent
// unless the game is Assisted.
func Coach(g views.Game, guess game.Code) (row int, ruledOut bool) {
	guess, err := g.Rules.ParseGuess(string(guess))
	if !g.Assisted || err != nil {
		return 0, false
	}
	return solver.RuledOutBy(g.Rules, g.Rows, guess)
}

// Solve suggests the next guess for a game that is played elsewhere.
func Solve(ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row) (solver.Hint, error) {
	return askSolver(ctx, s, rules, rows, (*solver.Pool).Hint)
}

// Fitting names the codes that fit the rows of a game played elsewhere, if they are few.
func Fitting(ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row) (solver.List, error) {
	return askSolver(ctx, s, rules, rows, (*solver.Pool).List)
}

// askSolver puts a question to the solver, unless the rows are of a game that it must stay out of.
func askSolver[T any](ctx context.Context, s *arena.Session, rules game.Rules, rows []game.Row,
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
	var rows []game.Row // the secret may have been chosen to give the rows of a game that is still on
	for _, step := range steps {
		rows = append(rows, step.Row)
	}
	if err := cmp.Or(err, refuseOwnRows(arena.CoreOf(s), rules, rows)); err != nil {
		return nil, err
	}
	return steps, nil
}
