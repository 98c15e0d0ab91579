package tui

import "codebreaker/internal/arena"

// exitText is what stays on the terminal after the screen is gone.
type exitText struct {
	share  string // a finished daily
	result result // of the last game or room
	resume string // how to go on with what is unfinished
}

// result keeps a game's secret apart from the words around it.
type result struct{ outcome, secret, rank string }

func resultOf(title string, g arena.GameView, rank string) result {
	r := result{outcome: title + ": " + outcomeText(g), rank: rank}
	if g.Secret != "" && g.Kind != arena.Daily {
		r.secret = "The code was " + g.Rules.FormatCode(g.Secret) + "."
	}
	return r
}

// String puts no code at all beside text to share, which is copied with the
// lines around it: another game may have been set to the daily's code.
func (t exitText) String() string {
	if t.share != "" {
		t.result.secret = ""
	}
	text := joinNonEmpty("\n\n", t.share, joinNonEmpty(" ", t.result.outcome, t.result.secret, t.result.rank), t.resume)
	if text == "" {
		return ""
	}
	return text + "\n"
}
