package tui

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/presence"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/keyboard"
	"codebreaker/internal/tools/typed"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// noticeTime is how long the operator's notice outlasts typing.
const noticeTime = 30 * time.Second

// visit is what the screens of one connection share: the session, the window,
// and the lines around the body of every page.
type visit struct {
	ctx     context.Context
	session *arena.Session

	display       views.Settings
	profile       colorprofile.Profile
	look          *look.Look
	width, height int

	message  message // until the next key
	notice   string
	noticeAt time.Time
	exit     exitText
	last     lastFrame
	drawn    drawnPage
	extras   extras
	place    string // see Controls

	backToNotes *entry // set if the last key was an Esc that closed this entry's notes
	currentRoom *room  // stays set while help or a review covers the room
	helpAsked   bool   // the screen had no use for the last key, which was ?
	solver      solverCall
	alarm       *time.Timer
}

type message struct {
	text string
	ink  look.Ink
}

func newVisit(
	ctx context.Context, session *arena.Session, display views.Settings, profile colorprofile.Profile,
) *visit {
	v := &visit{
		ctx: ctx, session: session, profile: profile, width: usualWidth, height: usualHeight,
		alarm: time.NewTimer(time.Hour),
	}
	v.alarm.Stop()
	v.setDisplay(display)
	return v
}

func (v *visit) setDisplay(display views.Settings) {
	profile := v.profile
	if display.NoColor {
		profile = colorprofile.ASCII
	}
	v.display, v.look = display, look.For(display.Theme, profile, display.ASCII)
	if v.session.InBrowser() {
		v.look = v.look.InBrowser()
	}
}

// followCrowd has the screen woken when others come, go, or wait for a game.
func (v *visit) followCrowd() *presence.Crowd {
	return v.session.Follow(leaderboard.Key{}, 0, nil).Crowd
}

// wakeAt sends the screen a changedMsg at that time, if it is still in view.
func (v *visit) wakeAt(when time.Time) {
	const soonest = 10 * time.Millisecond
	v.alarm.Reset(max(when.Sub(v.session.Now()), soonest))
}

// wakeForCountdown is wakeAt for the next step of a countdown.
func (v *visit) wakeForCountdown(end time.Time, step time.Duration) {
	now := v.session.Now()
	if left := end.Sub(now); left > 0 {
		v.wakeAt(now.Add(left % step))
	}
}

// rereadTimer paces a screen that shows a player's games. The arena does not announce changes to
// those, so the screen has to read them again.
type rereadTimer struct{ next time.Time }

// due reports whether it is time to read again, and has the screen woken for the next time.
func (r *rereadTimer) due(v *visit) bool {
	const pause = 2 * time.Second
	now := v.session.Now()
	due := !now.Before(r.next)
	if due {
		r.next = now.Add(pause)
	}
	v.wakeAt(r.next)
	return due
}

func (v *visit) readNotices() {
	if notices := v.session.Notices(); len(notices) > 0 {
		v.notice, v.noticeAt = strings.Join(notices, " · "), v.session.Now()
	}
}

func (v *visit) expireNotice() {
	if v.notice != "" && v.session.Now().Sub(v.noticeAt) > noticeTime {
		v.notice = ""
	}
}

func (v *visit) say(format string, args ...any) {
	v.message = message{fmt.Sprintf(format, args...), v.look.Good}
}

func (v *visit) warn(format string, args ...any) {
	v.message = message{fmt.Sprintf(format, args...), v.look.Warn}
}

// showInputError shows an error as it is, so it is only for mistakes in what
// was typed. It ignores nil.
func (v *visit) showInputError(err error) {
	if err != nil {
		v.message = message{phrase.Sentence(err.Error()), v.look.Bad}
	}
}

// showArenaError shows only what is safe to show of an error. It ignores nil.
func (v *visit) showArenaError(err error) {
	if err != nil {
		v.message = message{errorText(err), v.look.Bad}
	}
}

// otherKey handles a key that a screen has no use of its own for. Esc goes back, q quits, and the rest are ignored.
func (v *visit) otherKey(key tea.KeyPressMsg, back screen, instead string) (screen, error) {
	switch keys.Name(key) {
	case "esc":
		return back, nil
	case "q":
		return nil, errQuit
	}
	v.ignore(key, instead)
	return nil, nil
}

// ignore says that a key does nothing, and what would. ? is never ignored: root answers it with the general help.
func (v *visit) ignore(key tea.KeyPressMsg, instead string) {
	if key.Code >= keyboard.FirstTap { // on something that has since gone
		return
	}
	if keys.Name(key) == "?" {
		v.helpAsked = true
		return
	}
	name := cmp.Or(strings.TrimSpace(key.Text), key.String())
	v.warn("%s", joinNonEmpty(" ", typed.Quote(name), "does nothing here.", instead, keys.LayoutHint(key.Text)))
}

// heading is a title with a rule after it.
func (v *visit) heading(title string, width int) string {
	return v.look.Strong.On(title) + " " + v.look.Dim.On(strings.Repeat("─", max(width-layout.Width(title)-1, 0)))
}

// wrapped wraps a text to the usual width.
func (v *visit) wrapped(text string) []string { return layout.Wrap(text, v.innerWidth(0)) }

// dimmed is wrapped for an explanation.
func (v *visit) dimmed(text string) []string { return wrapIn(v.look.Dim, text, v.innerWidth(0)) }

// wrapIn wraps text, and styles each line.
func wrapIn(ink look.Ink, text string, width int) []string {
	lines := layout.Wrap(text, width)
	for i, line := range lines {
		lines[i] = ink.On(line)
	}
	return lines
}

// wrapInBadge is wrapIn for an ink with a background, which needs a blank at both ends of a line.
func wrapInBadge(ink look.Ink, text string, width int) []string {
	lines := layout.Wrap(text, width-2)
	for i, line := range lines {
		lines[i] = ink.On(" " + line + " ")
	}
	return lines
}

// wrapAfter wraps plain text that follows a styled label.
func wrapAfter(label, text string, width int) []string {
	return layout.Pack(append([]string{label}, strings.Fields(text)...), " ", width)
}
