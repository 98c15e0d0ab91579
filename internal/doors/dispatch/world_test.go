package dispatch_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/game"
	"codebreaker/internal/app"
	"codebreaker/internal/arena"
	"codebreaker/internal/testing/apptest"
)

// world is a server on a fake clock, with the players who have connected.
type world struct {
	*apptest.Server
	clock      *clockwork.FakeClock
	secretFile string
	keys       map[string]*apptest.Key
}

func newWorld(t *testing.T, flags ...string) *world {
	w := &world{
		clock:      clockwork.NewFakeClockAt(time.Date(2030, 3, 14, 12, 0, 0, 0, time.UTC)),
		secretFile: apptest.WriteFile(t, "secret.code", "1234\n"),
		keys:       map[string]*apptest.Key{"admin": apptest.NewKey()},
	}
	w.Server = apptest.Start(t, apptest.Options{
		Flags: append([]string{"--store", "memory", "--public-address", "play.example:2222", "--secret-file",
			w.secretFile}, flags...),
		Admin:  w.keys["admin"],
		Tuning: app.Tuning{Clock: w.clock, Limits: arena.Limits{RoomPlayers: 30, WrongSignIns: 3}},
	})
	return w
}

// actor connects with the key that goes with the name. A guest has none.
func (w *world) actor(name string) *apptest.Client {
	if w.keys[name] == nil && !strings.HasPrefix(name, "guest") {
		w.keys[name] = apptest.NewKey()
	}
	return w.Connect(apptest.Login{User: name, Key: w.keys[name]})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// event has the fields that the tests read, of any JSON object.
type event struct {
	Event, Name, Room, Code string
	Guess                   game.Code
	game.Feedback
	Round, Turn int
	Clues       []event
}

func parse(t *testing.T, lines string) (events []event) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var e event
		must(t, json.Unmarshal([]byte(line), &e))
		events = append(events, e)
	}
	return events
}

// until skips to the next event of a kind.
func until(t *testing.T, session *apptest.Session, kind string) event {
	t.Helper()
	for {
		if e := parse(t, session.Stdout.Line())[0]; e.Event == kind {
			return e
		}
	}
}

// crack wins a game of at most 4 places by always guessing a code that fits.
// ask makes a guess and returns its feedback.
func crack(rules game.Rules, ask func(guess game.Code) game.Feedback) (guesses int) {
	codes := []game.Code{""}
	for range rules.Length {
		var longer []game.Code
		for _, code := range codes {
			for _, symbol := range rules.Alphabet() {
				longer = append(longer, code+game.Code(symbol))
			}
		}
		codes = longer
	}
	for {
		guess := codes[0]
		feedback := ask(guess)
		if guesses++; feedback == rules.Score(guess, guess) {
			return guesses
		}
		codes = slices.DeleteFunc(codes, func(code game.Code) bool { return rules.Score(code, guess) != feedback })
	}
}

func crackJSON(t *testing.T, session *apptest.Session, rules game.Rules) (guesses int) {
	t.Helper()
	return crack(rules, func(guess game.Code) game.Feedback {
		session.Send(string(guess) + "\n")
		return until(t, session, "feedback").Feedback
	})
}

// crackLines plays default Mastermind in line mode.
func crackLines(t *testing.T, session *apptest.Session) (guesses int) {
	t.Helper()
	return crack(game.Default(game.Mastermind), func(guess game.Code) (feedback game.Feedback) {
		session.Stdout.Next(" of 10:\n")
		session.Send(string(guess) + "\n")
		_, err := fmt.Sscanf(session.Stdout.Line(), "bp=%d, wp=%d", &feedback.Black, &feedback.White)
		must(t, err)
		return feedback
	})
}
