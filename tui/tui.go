// Package tui is the full-screen front end. It serves this binary, and is not
// meant for other programs.
//
// A connection has one Bubble Tea model, which passes messages to the screen in
// view. Each screen has an Update and a View, in a file of its own. It leads to
// another by returning it from Update, and calls the arena there too, so the
// next key of a burst always meets the screen that a slow typist would see.
// Only the solver runs as a command.
package tui

import (
	"cmp"
	"errors"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/painter"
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
	model, err := newRoot(session, request, settings, terminal.Profile)
	if err != nil {
		return "", err
	}
	defer model.alarm.Stop()
	_, err = painter.Run(model.ctx, model, terminal)
	if err == nil {
		model.finish()
	}
	text := model.exit.text(session)
	return text, cmp.Or(err, model.printExitText(terminal.Out, text))
}

func (v *visit) printExitText(out io.Writer, text string) (err error) {
	if text != "" {
		_, err = io.WriteString(out, strings.ReplaceAll(v.look.Fit(text), "\n", "\r\n"))
	}
	return err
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
	first, err := openRequest(v, request)
	return &root{visit: v, screen: first}, err
}

var errNoScreen = errors.New("openRequest has no screen for this command")

// openRequest returns the first screen. Behind every other one is home.
func openRequest(v *visit, r *command.Request) (screen, error) {
	home := &home{visit: v}
	start := arena.Start{Rules: r.Rules, Secret: r.Secret, Practice: r.Practice, New: r.New}
	switch r.Name {
	case command.Home:
		home.given = start
		return home, nil
	case command.Resume:
		if r.FromRow > 0 {
			return playOn(v, home, r.Game, r.FromRow)
		}
		return resumeGame(v, home, r.Game)
	case command.Daily:
		return openDaily(v, home, r.Rules.Variant)
	case command.Puzzle:
		return openPuzzle(v, home, r.Rules, r.Level)
	case command.Top:
		return &leaderboardScreen{visit: v, back: home, rules: r.Rules, daily: r.Daily, bots: r.Bots, limit: r.Limit}, nil
	case command.Review:
		found, err := hints.ReviewGame(v.ctx, v.session, r.Game)
		return &review{visit: v, back: home, title: "Review", found: &found}, err
	case command.Race:
		return openRace(v, home, arena.RaceOptions{
			Rules: r.Rules, Rounds: r.Rounds, RoundTime: r.Time,
			NoPlay: r.NoPlay, Name: r.RoomName, Rival: r.Rival, Open: r.Open,
		})
	case command.Duel:
		return openDuel(v, home, r.Rules, r.Rival)
	case command.Rooms:
		return newRoomList(v, home, r.Limit), nil
	case command.Join:
		return joinRoom(v, home, r.Room, r.RoomName)
	case command.Watch:
		return watchRoom(v, home, r.Room)
	}
	if !r.Name.IsGame() {
		return nil, errNoScreen
	}
	start.FromFile = r.Rules.Variant.Traits().SecretFile && !r.Random
	if variants[r.Rules.Variant].asksFirst && !r.Random && r.Secret == "" {
		return &opening{visit: v, back: home, start: start}, nil
	}
	return startGame(v, home, start)
}
