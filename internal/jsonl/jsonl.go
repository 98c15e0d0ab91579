// Package jsonl is the voice for bots and scripts: one JSON object a line.
// docs/bots.md describes every shape. Fields may be added, but never changed.
package jsonl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/console"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/problem"
)

type voice struct {
	*console.Console
	session *arena.Session
	request command.Request
}

// New returns the voice for one request.
func New(c *console.Console, session *arena.Session, request command.Request) dialogue.Voice {
	return &voice{Console: c, session: session, request: request}
}

// Error writes the event for the error that ends a request.
func Error(c *console.Console, err error) {
	emit(c, errorEvent{Event: "error", Code: problem.CodeOf(err), Message: problem.Message(err)})
}

type errorEvent struct {
	Event   string       `json:"event"`
	Code    problem.Code `json:"code"`
	Message string       `json:"message"`
	Retry   bool         `json:"retry,omitzero"`
}

func (v *voice) Notice(text string) {
	v.emit(struct {
		Event   string `json:"event"`
		Message string `json:"message"`
	}{"notice", text})
}

func (v *voice) emit(object any) { emit(v.Console, object) }

func emit(c *console.Console, object any) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); err != nil {
		panic(err) // only a bug could give it a NaN or a channel
	}
	if c.Mode().ASCII {
		fmt.Fprint(c.Out, escapeToASCII(line.String()))
	} else {
		_, _ = line.WriteTo(c.Out) // the console keeps a failed write for Flush
	}
}

// escapeToASCII loses nothing, as other characters occur only in strings.
func escapeToASCII(line string) string {
	var text strings.Builder
	for _, unit := range utf16.Encode([]rune(line)) {
		if unit > unicode.MaxASCII {
			fmt.Fprintf(&text, `\u%04x`, unit)
		} else {
			text.WriteByte(byte(unit))
		}
	}
	return text.String()
}

// each maps a list, and gives [] rather than null for an empty one.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

type rules struct {
	Length  int    `json:"length"`
	Symbols string `json:"symbols"`
	Repeats bool   `json:"repeats"`
	Limit   int    `json:"limit"`
}

func rulesOf(r game.Rules) rules {
	return rules{Length: r.Length, Symbols: r.Alphabet(), Repeats: !r.NoRepeats, Limit: r.Limit}
}

// row is a guess, unless it is hidden, and its own variant's pair of numbers.
type row struct {
	Guess game.Code `json:"guess,omitzero"`
	Black *int      `json:"black,omitzero"`
	White *int      `json:"white,omitzero"`
	SVD   *int      `json:"svd,omitzero"`
	HD    *int      `json:"hd,omitzero"`
}

func rowOf(rules game.Rules, r game.Row) row {
	if rules.Variant == game.Mild {
		return row{Guess: r.Guess, SVD: &r.Feedback.SVD, HD: &r.Feedback.HD}
	}
	return row{Guess: r.Guess, Black: &r.Feedback.Black, White: &r.Feedback.White}
}

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// stamp is RFC 3339 in UTC, and "" for the zero time.
func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// orNull makes null of an empty string.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
