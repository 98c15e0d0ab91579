package tui

import (
	"context"
	"sync"

	"codebreaker/internal/arena"

	tea "charm.land/bubbletea/v2"
)

// solverCall is a connection's one question to the solver. A new question, or
// a new screen, cancels the last and drops its answer.
type solverCall struct {
	stop context.CancelFunc
	// awaited returns the answer while keys wait for it, as a player would.
	awaited tea.Cmd
}

// answerMsg carries an answer, which is wanted until its context is canceled.
type answerMsg struct {
	ctx    context.Context
	answer tea.Msg
}

// solved is an answer as the screen gets it.
type solved[T any] struct {
	value T
	err   error
}

type (
	hintMsg      = solved[arena.Hint]
	listMsg      = solved[arena.List]
	remainingMsg = solved[arena.Count]
	reviewMsg    = solved[arena.Review]
	parMsg       = solved[int]
)

// ask runs a question on another goroutine, so it must not touch the screen.
func ask[T any](v *visit, question func(context.Context) (T, error)) tea.Cmd {
	v.solver.cancel()
	ctx, stop := context.WithCancel(v.ctx)
	v.solver.stop = stop
	return func() tea.Msg {
		value, err := question(ctx)
		return answerMsg{ctx, solved[T]{value, err}}
	}
}

// askAndWait holds back the keys until the answer has been shown.
func askAndWait[T any](v *visit, question func(context.Context) (T, error)) tea.Cmd {
	v.solver.awaited = sync.OnceValue(ask(v, question))
	return v.solver.awaited
}

func (c *solverCall) cancel() {
	if c.stop != nil {
		c.stop()
	}
	*c = solverCall{}
}
