// Package report holds the commands that print and exit. Each has a file with
// its fetch, its text and its JSON, and puts itself in the map of reports.
package report

import (
	"cmp"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/admin"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// Call is one request for a report.
type Call struct {
	*console.Console
	Session *arena.Session
	Request command.Request
	Version string

	admin   admin.Commands // set for an admin's action
	failure error          // what cut the rows short
}

type handler func(*Call) error

var reports = map[command.Name]handler{}

// Run prints the report. The caller shows any error, and flushes.
func (c *Call) Run() error { return runFrom(reports, c.Request.Name, c) }

func runFrom[K ~string](handlers map[K]handler, word K, c *Call) error {
	if handlers[word] == nil {
		return problem.New(problem.Internal, "%s has no handler", word)
	}
	return handlers[word](c)
}

// define makes a report of its three parts. Nothing is printed if fetch fails.
func define[T any](fetch func(*Call) (T, error), text, json func(*Call, T)) handler {
	return func(c *Call) error {
		result, err := fetch(c)
		switch {
		case err != nil:
		case c.Request.JSON:
			json(c, result)
		default:
			text(c, result)
		}
		return cmp.Or(err, c.failure)
	}
}

// emit writes a line of JSON, of the fields of a [jsonl.Object].
func (c *Call) emit(fields ...any) { jsonl.Emit(c.Console, fields...) }

func timeText(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

// ActionResult confirms a change. An action that succeeds has found its target,
// so the name is safe to show.
type ActionResult struct {
	Target   string // the name, key or network, as it now stands
	Count    *int   // of the connections kicked or the games voided
	Sentence string
}

// action makes a report of a command, or an admin's action, that changes something.
func action(do func(*Call) (ActionResult, error)) handler {
	return define(do, func(c *Call, result ActionResult) {
		c.Say("%s", result.Sentence)
	}, func(c *Call, result ActionResult) {
		done := cmp.Or(string(c.Request.Action), string(c.Request.Name))
		c.emit("done", done, jsonl.Optional("target", result.Target), jsonl.Optional("count", result.Count))
	})
}
