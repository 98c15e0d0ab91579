// Package line is the voice of line mode, for pipes, dumb terminals and screen
// readers. stdout carries the dialogue or the report, and stderr the extras.
// It writes no escape byte.
package line

import (
	"fmt"
	"io"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/console"
)

type voice struct {
	*console.Console
	session *arena.Session
	request command.Request

	greeted   bool
	replay    bool      // the game was over before this connection
	opponents io.Writer // where opponents' moves go: stderr for a player, stdout for a spectator
}

// New returns the voice for one request.
func New(c *console.Console, session *arena.Session, request command.Request) dialogue.Voice {
	return &voice{Console: c, session: session, request: request}
}

func (v *voice) Cue(format string, args ...any) { v.Say(format, args...) }

func (v *voice) Notice(text string) { v.Aside("Notice from the operator: %s", text) }

// SayAny prints a line, unless it is empty, as a phrase is when it does not apply.
func SayAny(w io.Writer, text string) { fmt.Fprint(w, phrase.If(text != "", text+"\n")) }

// SayHowToJoin prints the invitation to a room.
func SayHowToJoin(c *console.Console, session *arena.Session, room string) {
	invitation := session.Invitation("join " + room)
	c.Say("To join: %s", invitation.Line(true))
	if url := invitation.URL(); url != "" {
		c.Say("In a browser: %s", url)
	}
}

// Describe names a game and its rules.
func Describe(rules game.Rules) string {
	return fmt.Sprintf("%s, %s, %s%s", rules.Variant.Title(), strings.Join(rules.Size(), ", "),
		phrase.Plural(rules.Limit, "guess"), phrase.If(rules.NoRepeats, ", no repeats"))
}

// greet comes once, before the first thing that is asked.
func (v *voice) greet() {
	if v.greeted || v.request.InMenu {
		return
	}
	v.greeted = true
	v.Aside("Welcome to Codebreaker, %s. Type /help for help.", phrase.OwnName(v.session))
	if v.request.Name == command.Home {
		v.Aside("For dailies, puzzles and all the rest as numbered lines: %s", v.session.Invitation("menu"))
	}
	if v.request.Name.FullScreen() && !v.Mode().Terminal && !v.request.Display.Plain &&
		!v.session.Settings().Plain && !v.session.Local() && !v.session.InBrowser() {
		words := string(v.request.Name) + phrase.If(v.request.Name != command.Home, " ...")
		v.Aside("Tip: for the full screen, add -t before the host: %s", v.session.Invitation(words).Line(true))
	}
}

func (v *voice) Menu(entries []dialogue.MenuEntry, alreadyListed int) {
	v.greet()
	if alreadyListed == 0 {
		v.Say("\nMenu")
	} else if alreadyListed < len(entries) {
		v.Say("\nThe menu now ends with")
	}
	for i, entry := range entries[alreadyListed:] {
		v.Say("%d. %s", alreadyListed+i+1, entry.Label)
	}
}

func (v *voice) Ask(question string) { v.Say("%s, or Enter alone to go back:", question) }
