package tui

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/views"
)

// exitText is what stays on the terminal after the screen is gone.
type exitText struct {
	share  string // a finished daily
	result result // of the last game or room
	resume wayBack
}

// wayBack is how to go on with what is unfinished, or why that cannot be done. Its
// command gets a sign-in code only on leaving, since the code can change until then.
type wayBack struct{ text, command string }

// result keeps a game's secret apart from the words around it.
type result struct{ outcome, secret, rank string }

func resultOf(title string, g views.Game, rank string) result {
	shown := g.Secret != "" && g.Kind != kinds.Daily
	return result{title + ": " + outcomeText(g), phrase.If(shown, secretText(g)), rank}
}

// text shows no secret when there is text to share. People copy that text with the lines around
// it, and another game's secret may be the same as the daily's.
func (t exitText) text(session *arena.Session) string {
	if t.share != "" {
		t.result.secret = ""
	}
	if t.resume.command != "" {
		t.resume.text += ": " + commandLine(session.OwnInvitation(t.resume.command))
	}
	text := joinNonEmpty("\n\n", t.share,
		joinNonEmpty(" ", t.result.outcome, t.result.secret, t.result.rank), t.resume.text)
	return phrase.If(text != "", text+"\n")
}
