// Package tui is the full-screen front end. It serves this binary, and is not
// meant for other programs.
//
// Each screen is a Bubble Tea model in a file of its own. A screen leads to
// another by returning it from Update, and calls the arena there too, so the
// next key of a burst always meets the screen that a slow typist would see.
// Only the solver and the wait for news run as commands.
package tui

import (
	"cmp"
	"context"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/painter"
)

// Run shows the screen that a request names, until the player leaves or the
// session's context ends. If that screen cannot be opened, it returns the error
// without touching the terminal. Otherwise it restores the terminal and prints
// the last result there.
//
// Of settings, the display options count.
func Run(session *arena.Session, request *command.Request, settings arena.Settings, terminal painter.Terminal) error {
	ctx, stop := context.WithCancel(session.Context())
	defer stop()
	model, err := newRoot(ctx, session, request, settings, terminal.Profile)
	if err != nil {
		return err
	}
	defer model.alarm.Stop()
	_, err = painter.Run(ctx, model, terminal)
	if err == nil {
		model.finish()
	}
	if text := model.exit.String(); text != "" {
		_, writeErr := io.WriteString(terminal.Out, strings.ReplaceAll(model.look.Fit(text), "\n", "\r\n"))
		err = cmp.Or(err, writeErr)
	}
	return err
}

// Model returns what Run runs, for a caller with a renderer of its own, which
// has to honor [painter.Repeat].
func Model(session *arena.Session, request *command.Request, settings arena.Settings, profile colorprofile.Profile) (tea.Model, error) {
	return newRoot(session.Context(), session, request, settings, profile)
}

func newRoot(ctx context.Context, session *arena.Session, request *command.Request, settings arena.Settings, profile colorprofile.Profile) (*root, error) {
	v := newVisit(ctx, session, settings, profile)
	first, err := openRequest(v, request)
	return &root{visit: v, screen: first}, err
}
