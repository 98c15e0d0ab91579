package cluster

import (
	"encoding/json"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// event has the fields of the JSON protocol that these tests look at.
type event struct {
	Event, Game, Guess, Outcome, Secret string
	Room, Name, Code, Message           string
	Node, Address                       string
	Guesses, Turn, Nodes                int
	GuessesLeft                         int `json:"guesses_left"`
	Retry                               bool
	History                             []event
	Standings                           []event
}

func (e event) historyGuesses() string {
	var guesses []string
	for _, row := range e.History {
		guesses = append(guesses, row.Guess)
	}
	return strings.Join(guesses, " ")
}

// stream is a running --json command.
type stream struct {
	*apptest.Session
	t testing.TB
}

func start(t testing.TB, client *apptest.Client, command string) stream {
	t.Helper()
	return stream{client.Start(command + " --json"), t}
}

// await skips to the next event of a kind. An error on the way fails the test.
func (s stream) await(kind string) event {
	s.t.Helper()
	for {
		var e event
		must(s.t, json.Unmarshal([]byte(s.Stdout.Line()), &e))
		if e.Event == kind {
			return e
		}
		if e.Event == "error" || e.Event == "invalid" {
			s.t.Fatalf("waited for %s, but got:\n%s", kind, s.Stdout)
		}
	}
}

func (s stream) guess(code string) event {
	s.t.Helper()
	s.Send(code + "\n")
	feedback := s.await("feedback")
	equal(s.t, "the guess that was answered", feedback.Guess, code)
	return feedback
}

// list runs a command that prints, and decodes its lines.
func list[T any](t testing.TB, client *apptest.Client, command string) (rows []T) {
	t.Helper()
	for line := range strings.Lines(client.Output(command + " --json")) {
		var row T
		must(t, json.Unmarshal([]byte(line), &row))
		rows = append(rows, row)
	}
	return rows
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: %v, want %v", what, got, want)
	}
}
