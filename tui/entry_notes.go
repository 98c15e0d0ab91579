package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/recent"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/notes"
)

// pressInNotes handles a key while the notes have the keyboard.
func (e *entry) pressInNotes(v *visit, key tea.KeyPressMsg) request {
	name := keys.Name(key)
	by, moves := map[string]int{"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}[name]
	symbol, isSymbol := e.row.SymbolOf(name)
	switch {
	case name == "enter" || name == "x":
		e.noting = false
	case name == "esc":
		e.noting, v.backToNotes = false, e
	case name == "?" || name == "f1":
		return wantsHelp
	case moves:
		e.noteLine = keys.Cycle(e.noteLine, by, e.rules.Length+1)
	case name == "backspace" || name == "delete" || name == "ctrl+u":
		clear(e.notes[e.noteLine][:])
	case isSymbol && len(name) == 1:
		e.notes.Cycle(e.noteLine, strings.IndexByte(e.rules.Alphabet(), symbol))
	case name != "space" && name != ",":
		v.ignore(key, "Type "+placeHint(e.rules).key+" to make a note, or Enter to go back to the row.")
	}
	return noRequest
}

// warnOfNotes warns when a key has placed a peg that the notes cross out.
func (e *entry) warnOfNotes(v *visit, before game.Code) {
	for place, peg := range []byte(e.row.Code()) {
		symbol := strings.IndexByte(e.rules.Alphabet(), peg)
		if peg != before[place] && symbol >= 0 && e.notes.CrossedOut(place+1, symbol) && v.message.text == "" {
			line := place + 1
			if e.notes[line][symbol] == notes.None {
				line = notes.Everywhere
			}
			v.warn("You crossed out %c %s. You may still play it.", peg, noteScope(line))
		}
	}
}

// noteScope says in words where a note applies.
func noteScope(line int) string {
	if line == notes.Everywhere {
		return "everywhere"
	}
	return fmt.Sprintf("in place %d", line)
}

func (e *entry) hold(v *visit, rows []game.Row) {
	var last game.Code
	if len(rows) > 0 {
		last = rows[len(rows)-1].Guess
	}
	switch place, held, err := e.row.ToggleHold(last); {
	case err != nil:
		v.showInputError(err)
	case held:
		v.say("Place %d is held for the next rows. Hold it again to let go.", place+1)
	default:
		v.say("Place %d is no longer held.", place+1)
	}
}

type blankNotesKey struct {
	grid          grid.Grid
	open          bool
	width, height int
}

var blankNotes = recent.New[blankNotesKey, []string](1024)

// notePanel is the table of notes, which also shows what the symbols are. The
// lines may be shared.
func (e *entry) notePanel(g grid.Grid, open bool, width, height int) []string {
	if e.usesNotes() {
		return e.drawNotes(g, open, width, height)
	}
	return blankNotes.Get(blankNotesKey{g, open, width, height},
		func() []string { return e.drawNotes(g, open, width, height) })
}

func (e *entry) drawNotes(g grid.Grid, open bool, width, height int) []string {
	l, chosen := g.Look, -1
	heading := l.Strong.On("Notes")
	if open && e.noting {
		heading, chosen = l.Badge.On(" Notes "), e.noteLine
	} else if open {
		heading += l.KeyTip("  " + l.Accent.On("x") + l.Dim.On(" edits"))
	}
	return slices.Insert(g.Notes(&e.notes, chosen, width, height-1), 0, heading)
}

// noteStatus is what the notes add under the board. Without a side panel that is
// all that shows of them.
func (e *entry) noteStatus(g grid.Grid, beside bool, width int) []string {
	if !e.noting && beside {
		return nil
	}
	l := g.Look
	if !e.noting {
		const mostLines = 3
		texts := g.NoteList(&e.notes)
		if len(texts) == 0 {
			return nil
		}
		lines := layout.Pack(texts, " ", width)
		if len(lines) > mostLines {
			lines = append(lines[:mostLines-1], l.Dim.On("…"+l.KeyTip(" Press x for the rest of your notes.")))
		}
		return lines
	}
	where := l.Badge.On(" " + phrase.Capitalized(noteScope(e.noteLine)) + " ")
	how := "Pick a " + e.rules.Variant.Traits().Symbol + ": once crosses it out, twice marks it certain."
	if beside {
		return []string{where + " " + how}
	}
	lines := layout.Pack(append([]string{where}, g.NoteLine(&e.notes, e.noteLine, width)...), " ", width)
	if l.Browser { // a terminal says this in its line of keys
		lines = append(lines, wrapIn(l.Dim, how+" ↑↓ choose a place.", width)...)
	}
	return lines
}
