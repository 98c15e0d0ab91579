package painter

import (
	"context"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"
)

// quietTime is how long a program outlasts the last key, or the last result of a command.
const quietTime = 500 * time.Millisecond

// program is a connection's tea.Program, which runs only while it is in use. Most players are
// thinking or watching at any moment, and a program that waited for them would hold two goroutines.
type program struct {
	running *tea.Program // nil while none is
	stopped chan struct{}
	timer   *time.Timer
	quiet   <-chan time.Time // the timer's
}

// pass gives a message to the program. Keys and commands start one. Anything else is
// handled on the spot while none runs, so that an onlooker's news costs no program.
func (a *adapter) pass(ctx context.Context, msg tea.Msg) {
	switch msg.(type) {
	case quietMsg:
		a.stopProgram()
	case startMsg, resizedMsg, WakeMsg:
		if a.program.running != nil {
			a.program.running.Send(msg)
		} else if cmd := a.step(msg); cmd != nil {
			a.pass(ctx, cmd)
		}
	default:
		if a.program.running == nil {
			a.startProgram(ctx)
		}
		a.program.running.Send(msg)
		a.program.timer.Reset(quietTime)
	}
}

func (a *adapter) startProgram(ctx context.Context) {
	running := tea.NewProgram(a,
		tea.WithContext(ctx), // or keys that wait behind a stuck write would be played after a kick
		tea.WithoutRenderer(),
		tea.WithFilter(dropFirstMessages),
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutSignalHandler(),
		tea.WithEnvironment([]string{}), // or each program would copy the daemon's
		tea.WithColorProfile(a.screen.profile),
	)
	stopped, timer := make(chan struct{}), time.NewTimer(quietTime)
	a.program = program{running, stopped, timer, timer.C}
	go func() {
		defer close(stopped)
		_, _ = running.Run() // it fails only when ctx ends, which Run reports
	}()
}

// dropFirstMessages drops the messages that Bubble Tea starts with, which come in any order and know no terminal.
func dropFirstMessages(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.WindowSizeMsg, tea.ColorProfileMsg, tea.EnvMsg:
		return nil
	}
	return msg
}

// stopProgram returns once the program has handled every message that it took. Its commands run on.
func (a *adapter) stopProgram() {
	if a.program.running != nil {
		a.program.running.Send(tea.QuitMsg{})
		<-a.program.stopped
		a.program = program{}
	}
}
