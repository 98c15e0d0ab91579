package tui

import (
	"context"
	"sync"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
)

// solverCall is a connection's one question to the solver. A new question, or
// a new screen, cancels the last and drops its answer.
type solverCall struct {
	stop context.CancelFunc
	// unsent asks the question. The root hands it to Bubble Tea once the screen has returned.
	unsent tea.Cmd
	// awaited returns the answer. It is set while keys are held back until that answer comes.
	awaited tea.Cmd
}

// answerMsg carries an answer, which is wanted until its context is canceled.
type answerMsg struct {
	ctx    context.Context
	answer tea.Msg
}

// solverAnswer is an answer as the screen gets it.
type solverAnswer[T any] struct {
	value T
	err   error
}

type (
	hintMsg      = solverAnswer[solver.Hint]
	listMsg      = solverAnswer[solver.List]
	remainingMsg = solverAnswer[solver.Count]
	reviewMsg    = solverAnswer[hints.Review]
	parMsg       = solverAnswer[int]
)

// ask runs a question on another goroutine, so it must not touch the screen.
func ask[T any](v *visit, question func(context.Context) (T, error)) {
	v.solver.cancel()
	ctx, stop := context.WithCancel(v.ctx)
	v.solver.stop = stop
	v.solver.unsent = sync.OnceValue(func() tea.Msg {
		value, err := question(ctx)
		return answerMsg{ctx, solverAnswer[T]{value, err}}
	})
}

// askAndWait holds back the keys until the answer has been shown.
func askAndWait[T any](v *visit, question func(context.Context) (T, error)) {
	ask(v, question)
	v.solver.awaited = v.solver.unsent
}

func (c *solverCall) cancel() {
	if c.stop != nil {
		c.stop()
	}
	*c = solverCall{}
}

// aboutGame binds a question from package hints to a game as it stands.
func aboutGame[T any](
	s *arena.Session, g views.Game, question func(context.Context, *arena.Session, views.Game) (T, error),
) func(context.Context) (T, error) {
	return func(ctx context.Context) (T, error) { return question(ctx, s, g) }
}
