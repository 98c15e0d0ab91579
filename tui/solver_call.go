package tui

import (
	"context"
	"sync"

	tea "charm.land/bubbletea/v2"
)

// solverCall is a connection's one question to the solver. A new question, or
// a new screen, cancels the last and drops its answer.
type solverCall struct {
	number int
	stop   context.CancelFunc
	// awaited returns the answer while keys wait for it, as a player would.
	awaited tea.Cmd
}

// answerMsg carries the answer to a numbered question.
type answerMsg struct {
	number int
	answer tea.Msg
}

// runSolver asks in the background. question runs on another goroutine, so it
// must not touch the screen.
func (v *visit) runSolver(question func(context.Context) tea.Msg) tea.Cmd {
	v.solver.cancel()
	ctx, stop := context.WithCancel(v.ctx)
	v.solver.stop = stop
	number := v.solver.number
	return func() tea.Msg { return answerMsg{number, question(ctx)} }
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
	*c = solverCall{number: c.number + 1}
}

// accept reports whether an answer is still wanted.
func (c *solverCall) accept(msg answerMsg) bool {
	if msg.number != c.number {
		return false
	}
	c.cancel()
	return true
}
