package tui

import (
	"context"
	"sync"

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

// runSolver asks in the background. question runs on another goroutine, so it
// must not touch the screen.
func (v *visit) runSolver(question func(context.Context) tea.Msg) tea.Cmd {
	v.solver.cancel()
	ctx, stop := context.WithCancel(v.ctx)
	v.solver.stop = stop
	return func() tea.Msg { return answerMsg{ctx, question(ctx)} }
}

// runSolverAndWait holds back the keys until the answer has been shown.
func (v *visit) runSolverAndWait(question func(context.Context) tea.Msg) tea.Cmd {
	cmd := sync.OnceValue(v.runSolver(question))
	v.solver.awaited = cmd
	return cmd
}

func (c *solverCall) cancel() {
	if c.stop != nil {
		c.stop()
	}
	*c = solverCall{}
}
