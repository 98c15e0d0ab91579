// Package tui is the full-screen front end. It serves this binary, and is not
// meant for other programs.
//
// A connection has one Bubble Tea model, which passes messages to the screen in
// view. Each screen has a Press and a View, in a file of its own, and an Update if
// it follows news. It leads to another by returning it, and calls the arena before
// it returns, so the next key of a burst always meets the screen that a slow typist
// would see. Only the solver runs as a command.
package tui

import (
	"cmp"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/painter"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/stack"
)

// Run shows the screen that a request names, until the player leaves or the
// session's context ends. If that screen cannot be opened, it returns the error
// without touching the terminal. Otherwise it restores the terminal and prints
// the last result there, which it also returns.
//
// Only the display options of settings are used.
func Run(
	session *arena.Session, request *command.Request, settings views.Settings, terminal *painter.Terminal,
) (string, error) {
	var model *root
	var err error
	stack.Borrow(func() { model, err = newRoot(session, request, settings, terminal.Profile) })
	if err != nil {
		return "", err
	}
	defer model.alarm.Stop()
	_, err = painter.Run(model.ctx, model, terminal)
	return leave(model, terminal.Out, err)
}

// leave prints the last result. It is a function of its own to keep Run's stack frame small,
// since every connection holds that frame until it leaves.
func leave(model *root, out io.Writer, err error) (string, error) {
	if err == nil {
		model.playHeldKeys()
	}
	text := model.exit.text(model.session)
	if text == "" {
		return "", err
	}
	_, writeErr := io.WriteString(out, strings.ReplaceAll(model.look.Fit(text), "\n", "\r\n"))
	return text, cmp.Or(err, writeErr)
}

// Model returns what Run runs, for a caller with a renderer of its own, which
// has to honor [painter.Waiter].
func Model(
	session *arena.Session, request *command.Request, settings views.Settings, profile colorprofile.Profile,
) (tea.Model, error) {
	return newRoot(session, request, settings, profile)
}

func newRoot(
	session *arena.Session, request *command.Request, settings views.Settings, profile colorprofile.Profile,
) (*root, error) {
	v := newVisit(session.Context(), session, settings, profile)
	byLink := request.Name == command.Join && session.InBrowser()
	if byLink {
		if question := askBeforeJoining(v, request.Room); question != nil {
			return &root{visit: v, screen: question}, nil
		}
	}
	first, err := openRequest(v, request)
	// The refusal points to a command, which a browser cannot run.
	if byLink && problem.CodeOf(err) == problem.RoomExpired {
		if results, refused := watchRoom(v, &home{visit: v}, request.Room); refused == nil {
			first, err = results, nil
		}
	}
	// A place may have ended, or have been the last person's at this machine.
	if code := problem.CodeOf(err); request.Returning && (code == problem.NotFound || code == problem.Refused) {
		v.showArenaError(err)
		return &root{visit: v, screen: &home{visit: v}}, nil
	}
	return &root{visit: v, screen: first, bookmark: request.Bookmark}, err
}
