// Package report holds the commands that print and exit. Each is a fetch, its
// text and its JSON, and has a row in the table of reports.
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

var reports = map[string]handler{
	"top":     showTop,
	"stats":   define(fetchStats, statsText, statsJSON),
	"history": define(inTurn(fetchHistory), historyText, historyJSON),
	"review":  define(fetchReview, reviewText, reviewJSON),
	"solve":   solve,

	"challenge":  define(openChallenge, challengeText, challengeJSON),
	"assignment": define(openAssignment, assignmentText, assignmentJSON),
	"rooms":      list(inTurn(fetchRooms), noRooms, roomsText, roomObject),
	"results":    showResults,
	"room":       define(manageRoom, roomChangeText, roomChangeJSON),
	"class":      func(c *Call) error { return c.run(classActions, c.Request.Action) },
	"classes":    list(inTurn(fetchClasses), noClasses, classesText, listedClassObject),

	"whoami":   whoami,
	"name":     func(c *Call) error { return whoamiAfter(c, c.Session.Rename(c.Request.Player)) },
	"code":     define(newCode, codeText, codeJSON),
	"link":     link,
	"keys":     list(fetchKeys, noKeys, keysText, keyObject),
	"unlink":   unlink,
	"mydata":   myData,
	"forget":   forget,
	"settings": define(fetchSettings, settingsText, settingsJSON),

	"admin":   runAdmin,
	"help":    help,
	"version": version,
}

// Run prints the report. The caller shows any error, and flushes.
func (c *Call) Run() error {
	err := c.run(reports, string(c.Request.Name))
	return cmp.Or(err, c.failure)
}

func (c *Call) run(handlers map[string]handler, word string) error {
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
		return err
	}
}

// list makes a report of rows. JSON has a line for each, and none is the text's note when there are no rows.
func list[T any](fetch func(*Call) ([]T, error), none string, text func(*Call, []T), json func(T) object) handler {
	return define(fetch, func(c *Call, rows []T) {
		if len(rows) == 0 {
			c.Aside("%s", none)
		} else {
			text(c, rows)
		}
	}, func(c *Call, rows []T) { emitEach(c, rows, json) })
}

type object = jsonl.Object

// emit writes a line of JSON, of the fields of a [jsonl.Object].
func (c *Call) emit(fields ...any) { jsonl.Emit(c.Console, fields...) }

func timeText(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

// done confirms a change, unless it failed. target is the name, key or network as it now stands. A
// change that succeeds has found its target, so that is safe to show. more are further JSON fields.
func (c *Call) done(err error, target, sentence string, more ...any) error {
	switch {
	case err != nil:
	case c.Request.JSON:
		c.emit("done", cmp.Or(c.Request.Action, string(c.Request.Name)), jsonl.Optional("target", target), object(more))
	default:
		c.Say("%s", sentence)
	}
	return err
}
