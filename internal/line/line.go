// Package line is the voice of line mode, for pipes, dumb terminals and screen
// readers. stdout carries the dialogue or the report, and stderr the extras.
// It writes no escape byte.
package line

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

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

func describe(rules game.Rules) string {
	if rules.Variant == game.Mild {
		return fmt.Sprintf("Master Mild, %s, %s", phrase.Plural(rules.Length, "digit"), phrase.Plural(rules.Limit, "guess"))
	}
	text := fmt.Sprintf("Mastermind, %s, %d colors, %s", phrase.Plural(rules.Length, "peg"), rules.Symbols, phrase.Plural(rules.Limit, "guess"))
	if rules.NoRepeats {
		text += ", no repeats"
	}
	return text
}

// spell writes a code as its variant's dialogue does.
func spell(rules game.Rules, code game.Code) string {
	if rules.Variant == game.Mild {
		return string(code)
	}
	return strings.Join(strings.Split(string(code), ""), " ")
}

func reply(rules game.Rules, feedback game.Feedback) string {
	if rules.Variant == game.Mild {
		return fmt.Sprintf("SVD=%d, HD=%d", feedback.SVD, feedback.HD)
	}
	return fmt.Sprintf("bp=%d, wp=%d", feedback.Black, feedback.White)
}

func moment(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}

// table lines up columns by their width on a screen, which text/tabwriter does
// not know for East Asian names.
type table struct {
	aligns string // a letter for each column: l for left, r for right
	rows   [][]string
}

func (t *table) add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	t.rows = append(t.rows, row)
}

func (t *table) write(w io.Writer) {
	widths := make([]int, len(t.aligns))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	for _, row := range t.rows {
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)); t.aligns[i] == 'r' {
				row[i] = padding + cell
			} else {
				row[i] = cell + padding
			}
		}
		fmt.Fprintln(w, strings.TrimRight(strings.Join(row, "  "), " "))
	}
}
