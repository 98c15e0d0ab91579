package tui

import (
	"errors"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/tools/keyboard"
	"codebreaker/internal/tools/painter"
	"codebreaker/tui/internal/layout"
)

// screen is what is in view. Press returns the screen that a key leads to. The player stays if that is nil or the
// screen itself, or if there is an error, which is shown to them.
type screen interface {
	Press(tea.KeyPressMsg) (screen, error)
	View() []string
}

// updater is a screen that also takes the messages below, and the solver's answers. It returns what Press does.
type updater interface {
	Update(tea.Msg) (screen, error)
}

// errQuit is returned by a screen to end the visit.
var errQuit = errors.New("the player has quit")

type (
	// shownMsg says that the screen has come into view, or come back.
	shownMsg struct{}
	// changedMsg says that the arena has news, or that the screen's alarm rang.
	changedMsg = painter.WakeMsg
)

const (
	// maxHeldKeys bounds what can be typed ahead of the solver.
	maxHeldKeys = 1024
	// burstGap is the pause after which Esc no longer counts as typed ahead, and acts at once.
	burstGap = time.Second
)

// root is the model that the painter runs. It passes messages to the screen in
// view, and does what is the same on all of them.
type root struct {
	*visit
	screen screen
	held   []tea.KeyPressMsg // typed while the screen waits for the solver
	heldAt time.Time         // when the last of them was typed

	bookmark string    // of the first request
	escaped  [2]screen // the screens that got the last two keys, if those were Esc; the latest first
}

func (r *root) Init() tea.Cmd {
	r.notePlace()
	return tea.Batch(r.deliver(shownMsg{}), r.followBookmark())
}

// Wakes implements painter.Waiter.
func (r *root) Wakes() (<-chan struct{}, <-chan time.Time) { return r.session.Changed(), r.alarm.C }

func (r *root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		r.width, r.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return r, r.press(msg)
	case changedMsg:
		r.readNotices()
		if r.currentRoom != nil && r.screen != r.currentRoom && r.currentRoom.roundBegan() {
			return r, r.show(r.currentRoom)
		}
		return r, r.deliver(msg)
	case answerMsg:
		return r, r.answer(msg)
	}
	return r, nil
}

func (r *root) press(key tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Mod == tea.ModCtrl && (key.Code == 'c' || key.Code == 'd'):
		r.held = nil
		return tea.Quit
	case r.solver.awaited == nil:
	case key.String() == "esc" && (len(r.held) == 0 || r.session.Now().Sub(r.heldAt) > burstGap):
		r.held = nil
	default:
		if len(r.held) < maxHeldKeys {
			r.held, r.heldAt = append(r.held, key), r.session.Now()
		}
		return nil
	}
	r.message = message{}
	r.expireNotice()
	if key.Code == keyboard.UndoEscape {
		return r.undoEscape()
	}
	r.noteEscape(key)
	if code := r.guestCodeScreen(key); code != nil {
		r.last = lastFrame{}
		return r.show(code)
	}
	return r.deliver(key)
}

func (r *root) answer(msg answerMsg) tea.Cmd {
	if msg.ctx.Err() != nil {
		return nil
	}
	r.solver.cancel()
	held := r.held
	r.held = nil
	cmd := r.deliver(msg.answer)
	for _, key := range held {
		cmd = tea.Batch(cmd, r.press(key))
	}
	return cmd
}

// playHeldKeys plays the keys that were still held when input ended.
func (r *root) playHeldKeys() {
	for len(r.held) > 0 && r.solver.awaited != nil && r.ctx.Err() == nil {
		r.Update(r.solver.awaited())
	}
}

// deliver hands over a message, and follows the screen to wherever it leads.
func (r *root) deliver(msg tea.Msg) tea.Cmd {
	undrawn := r.last.changed
	r.last.changed = anything
	var next screen
	var err error
	if key, ok := msg.(tea.KeyPressMsg); ok {
		if next, err = r.screen.Press(key); r.helpAsked {
			next, r.helpAsked = r.toggleHelp(), false
		}
	} else if s, ok := r.screen.(updater); ok {
		next, err = s.Update(msg)
	}
	if r.last.changed == anything || undrawn != anything && undrawn != r.last.changed {
		r.last = lastFrame{}
	}
	return r.goTo(next, err)
}

// toggleHelp opens the general help over the screen, or closes it if it is in view.
func (r *root) toggleHelp() screen {
	help := newHelp(r.visit, r.screen, defaultVariant)
	if shown, ok := r.screen.(*pager); ok && shown.title == help.title {
		return shown.back
	}
	return help
}

// goTo acts on what a screen has returned.
func (r *root) goTo(next screen, err error) tea.Cmd {
	switch {
	case errors.Is(err, errQuit):
		return tea.Quit
	case err == nil && next != nil && next != r.screen:
		return r.show(next)
	}
	r.showArenaError(err)
	question := r.solver.unsent
	r.solver.unsent = nil
	return question
}

// show switches to a screen, and cancels whatever the last one was waiting for.
func (r *root) show(next screen) tea.Cmd {
	r.session.Unfollow()
	r.alarm.Stop()
	r.solver.cancel()
	r.screen, r.held = next, nil
	r.notePlace()
	return r.deliver(shownMsg{})
}

func (r *root) View() tea.View { return tea.NewView(strings.Join(r.Lines(), "\n")) }

// Lines implements painter.Lined.
func (r *root) Lines() []string {
	if r.width < minWidth || r.height < minHeight {
		text := fmt.Sprintf("This window is too small: %dx%d. Codebreaker needs %dx%d. Ctrl+C leaves.",
			r.width, r.height, minWidth, minHeight)
		lines := layout.Wrap(text, r.width)
		return lines[:min(len(lines), r.height)]
	}
	if around := r.surroundings(); !r.last.update(around) {
		r.last, r.extras = lastFrame{around: around}, extras{}
		r.last.lines = r.screen.View()
	}
	r.last.changed, r.drawn.lines = anything, r.last.lines
	return r.last.lines
}
