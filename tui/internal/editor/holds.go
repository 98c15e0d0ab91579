package editor

import (
	"errors"
	"strings"

	"codebreaker/game"
)

// Held has a bit for each place whose peg will be carried into the next row.
func (e *Editor) Held() (places uint16) {
	for place := range e.places {
		if e.holds(place) {
			places |= 1 << place
		}
	}
	return places
}

func (e *Editor) holds(place int) bool {
	return e.held[place] != hole && e.held[place] == e.places[place]
}

// skipHeld lets typing fill only the places that are not held.
func (e *Editor) skipHeld() {
	for e.cursor < len(e.places) && e.holds(e.cursor) {
		e.cursor++
	}
}

// lastTyped is the nearest place before the cursor that is not held, or -1.
func (e *Editor) lastTyped() int {
	place := e.cursor - 1
	for place >= 0 && e.holds(place) {
		place--
	}
	return place
}

// ToggleHold holds a peg, or lets it go: the one just typed, or else the one at
// the cursor. An empty place takes its peg from the last guess, if there is one.
func (e *Editor) ToggleHold(last game.Code) (place int, held bool, err error) {
	place = e.Cursor()
	if len(e.run) > 0 && e.lastTyped() >= 0 {
		place = e.lastTyped()
	}
	e.stopTyping()
	if e.holds(place) {
		e.held[place] = hole
		return place, false, nil
	}
	if e.places[place] == hole && last != "" {
		e.places[place] = last[place]
	}
	if strings.IndexByte(e.rules.Alphabet(), e.places[place]) < 0 {
		return place, false, errors.New("there is nothing here to hold: fill the place first")
	}
	e.held[place] = e.places[place]
	// Typing goes on at the first gap, wherever the held peg is.
	if gap := strings.IndexByte(string(e.places), hole); gap >= 0 {
		e.cursor = gap
	}
	return place, true, e.mistake()
}
