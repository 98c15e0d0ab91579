package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/editor"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/notes"
)

// edit gives a key to a row, and reports whether the row had a use for it.
func edit(row *editor.Editor, key tea.KeyPressMsg) (used bool, err error) {
	switch keys.Name(key) {
	case "left", "shift+tab":
		return true, row.Move(-1)
	case "right", "tab":
		return true, row.Move(1)
	case "home":
		return true, row.Move(-game.MaxLength)
	case "end":
		return true, row.Move(game.MaxLength)
	case "up":
		return true, row.Change(1)
	case "down":
		return true, row.Change(-1)
	case "backspace", "delete":
		return true, row.Backspace()
	case "ctrl+u":
		row.Set("")
		return true, nil
	}
	if r, ok := keys.Rune(key); ok && row.Takes(r) {
		return true, row.Type(r)
	}
	return false, nil
}

func placeHint(rules game.Rules) keyHint {
	var ranges []string
	alphabet := rules.Alphabet()
	letters := strings.TrimLeft(alphabet, "0123456789")
	for _, run := range []string{strings.TrimSuffix(alphabet, letters), letters} {
		if len(run) > 1 {
			run = run[:1] + "-" + run[len(run)-1:]
		}
		ranges = append(ranges, run)
	}
	return keyHint{joinNonEmpty(" ", ranges...), "place"}
}

// request is what a key on a board asks of the game.
type request int

const (
	noRequest request = iota
	wantsGuess
	wantsToQuit
	wantsHint
	wantsList
	wantsHelp
	wantsBack
)

// entry is the part of a board that solo games and rooms share: the rows so
// far, the open row, notes, and the questions before a repeated guess and a quit.
type entry struct {
	rules game.Rules
	row   *editor.Editor

	notes    notes.Sheet
	noting   bool // keys go to the notes
	noteLine int

	confirming request // what Enter will do without asking again
	top        int     // the first row in view
	scrolled   bool    // the player has moved the view off the open row
}

func newEntry(rules game.Rules) entry { return entry{rules: rules, row: editor.New(rules)} }

func (e *entry) usesNotes() bool { return e.noting || e.notes != (notes.Sheet{}) }

// press handles a key while the game goes on. With wantsGuess the row holds a
// valid guess.
func (e *entry) press(v *visit, key tea.KeyPressMsg, rows []game.Row) request {
	name, confirming := keys.Name(key), e.confirming
	e.confirming = noRequest
	switch {
	case confirming != noRequest && (name == "enter" || name == "y"):
		return confirming
	case confirming != noRequest && (name == "esc" || name == "n"):
		return noRequest
	case e.scroll(name):
		return noRequest
	case e.noting:
		return e.pressInNotes(v, key)
	}
	wasScrolled := e.scrolled
	e.scrolled = false
	switch name {
	case "enter":
		return e.submit(v, rows)
	case "esc":
		return wantsBack
	case "?", "f1":
		return wantsHelp
	case "h":
		return wantsHint
	case "l":
		return wantsList
	case "q":
		e.confirming = wantsToQuit
	case "r":
		e.repeat(v, rows)
	case "x":
		e.noting, e.noteLine = true, notes.Everywhere
	case "k":
		e.hold(v, rows)
	default:
		before := e.row.Code()
		if used, err := edit(e.row, key); used {
			v.showInputError(err)
			e.warnOfNotes(v, before)
			if !wasScrolled {
				v.last.changed = openRowOnly
			}
		} else {
			v.ignore(key, "Type "+placeHint(e.rules).key+", then Enter.")
		}
	}
	return noRequest
}

// pressInGame is press with the keys that a game has and a puzzle lacks.
func (e *entry) pressInGame(v *visit, key tea.KeyPressMsg, g views.Game) request {
	wanted := e.press(v, key, g.Rows)
	if e.confirming == wantsToQuit {
		e.askToQuit(v, g)
	}
	return wanted
}

func (e *entry) askToQuit(v *visit, g views.Game) {
	e.confirming = wantsToQuit
	question := joinNonEmpty(" ", "Give up this game?", phrase.GiveUpCost(g))
	v.warn("%s%s", question, v.look.KeyTip(" Enter gives up, any other key plays on."))
}

func (e *entry) submit(v *visit, rows []game.Row) request {
	guess, err := e.row.Submit()
	if err != nil {
		v.showInputError(err)
		return noRequest
	}
	if earlier := slices.IndexFunc(rows, func(row game.Row) bool { return row.Guess == guess }); earlier >= 0 {
		e.confirming = wantsGuess
		e.row.Offer(guess)
		v.warn("You already played that in row %d.%s", earlier+1, v.look.KeyTip(" Enter plays it again."))
		return noRequest
	}
	return wantsGuess
}

// afterMove takes the arena's answer to a move. A guess that did not count stays
// in the row, for Enter to try again or for typing to replace.
func (e *entry) afterMove(v *visit, err error) {
	v.showArenaError(err)
	if err == nil {
		e.row.Set("")
	} else if guess, whole := e.row.Peek(); whole {
		e.row.Offer(guess)
	}
}

func (e *entry) repeat(v *visit, rows []game.Row) {
	if len(rows) == 0 {
		v.warn("There is no row to repeat yet.")
		return
	}
	e.row.Set(rows[len(rows)-1].Guess)
	_ = e.row.Move(-game.MaxLength) // a row of one peg has nowhere to go
}

// scroll handles the keys that page through a long game.
func (e *entry) scroll(key string) bool {
	const page = 5
	if key != "pgup" && key != "pgdown" {
		return false
	}
	by, _ := keys.Step(key, page)
	e.top, e.scrolled = e.top+by, true
	return true
}

// keys lists the key hints of a running game, with the screen's own hints near the front.
func (e *entry) keys(extra ...keyHint) []keyHint {
	if e.noting {
		return []keyHint{
			{placeHint(e.rules).key, "× or ✓"}, {"↑↓", "place"}, {"backspace", "clear"},
			helpHint, {"enter", "done"},
		}
	}
	return slices.Concat([]keyHint{placeHint(e.rules), {"enter", "guess"}}, extra, []keyHint{
		{"q", "give up"}, helpHint, {"k", "hold"}, {"x", "notes"}, {"r", "repeat"}, {"←→↑↓", "edit"}, backHint,
	})
}

// topRow returns the first row to show, when only some of the rows fit.
func (e *entry) topRow(played int, open bool, total, fit int) int {
	focus, shown := played, min(total, fit)
	if !open {
		focus--
	}
	if e.scrolled {
		e.top = max(min(e.top, total-shown), 0)
	} else {
		// One more row, since the last line of a cut board may say what is below.
		e.top = layout.Reveal(min(e.top, max(focus-shown+2, 0)), min(focus+min(shown-1, 1), total-1), total, shown)
	}
	return e.top
}
