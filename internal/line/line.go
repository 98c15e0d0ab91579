// Package line is the voice of line mode, for pipes, dumb terminals and screen
// readers. stdout carries the dialogue or the report, and stderr the extras.
// It writes no escape byte.
package line

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/console"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/phrase"
)

type voice struct {
	*console.Console
	session *arena.Session
	request command.Request

	greeted bool
	replay  bool      // the game was over before this connection
	rivals  io.Writer // where others' moves go: they are extras only to one who plays
}

// New returns the voice for one request.
func New(c *console.Console, session *arena.Session, request command.Request) dialogue.Voice {
	return &voice{Console: c, session: session, request: request}
}

func (v *voice) Notice(text string) { v.Aside("Notice from the operator: %s", text) }

// command is the line that runs words on this server, for the player to copy.
func (v *voice) command(words string) string {
	return v.session.SSHLine(words, false)
}

// Describe names a game and its rules.
func Describe(rules game.Rules) string {
	if rules.Variant == game.Mild {
		return fmt.Sprintf("Master Mild, %s, %s", phrase.Plural(rules.Length, "digit"), phrase.Plural(rules.Limit, "guess"))
	}
	text := fmt.Sprintf("Mastermind, %s, %d colors, %s", phrase.Plural(rules.Length, "peg"), rules.Symbols, phrase.Plural(rules.Limit, "guess"))
	if rules.NoRepeats {
		text += ", no repeats"
	}
	return text
}

// Spell writes a code as its variant's dialogue does.
func Spell(rules game.Rules, code game.Code) string {
	if rules.Variant == game.Mild {
		return string(code)
	}
	return strings.Join(strings.Split(string(code), ""), " ")
}

// Clues writes a feedback.
func Clues(rules game.Rules, feedback game.Feedback) string {
	if rules.Variant == game.Mild {
		return fmt.Sprintf("SVD=%d, HD=%d", feedback.SVD, feedback.HD)
	}
	return fmt.Sprintf("bp=%d, wp=%d", feedback.Black, feedback.White)
}

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}
