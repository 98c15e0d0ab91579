// Package jsonl is the voice for bots and scripts: one JSON object a line.
// Reports share its shapes. docs/reference/json.md describes them all. Fields may be
// added, but never changed.
package jsonl

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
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
	Emit(c, "event", "error", "code", problem.CodeOf(err), "message", problem.Message(err))
}

func (*voice) Cue(string, ...any) {}

func (v *voice) Notice(text string) { v.event("notice", "message", text) }

func (v *voice) event(name string, fields ...any) { Emit(v.Console, "event", name, Object(fields)) }

// Menu always lists every entry, since the event is what prompts a program to choose.
func (v *voice) Menu(entries []dialogue.MenuEntry, _ int) {
	choices := make([]Object, len(entries))
	for i, entry := range entries {
		choices[i] = Object{"number", i + 1, "label", entry.Label, "command", entry.Command}
		if entry.Rules.Variant != "" {
			choices[i] = append(choices[i], Game(entry.Rules))
		}
	}
	v.event("menu", "choices", choices)
}

func (v *voice) Ask(question string) { v.event("ask", "question", question) }
