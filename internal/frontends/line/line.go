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

func (v *voice) Notice(text string) { v.Aside("Notice from the operator: %s", text) }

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
