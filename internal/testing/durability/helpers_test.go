package durability

import (
	"encoding/json"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.StopShared()
	m.Run()
}

// event is any line that a --json game prints.
type event struct {
	Event, Game, Guess, Outcome, Code, Room string
	GuessesLeft                             int `json:"guesses_left"`
	History                                 []event
	HD                                      int
}

// record is any line of an export, with the fields that these tests read.
type record struct {
	Type, Name, Kind, Rules, Secret, Outcome, Room string
	Code                                           string
	ID                                             any // a player's number or a game's text
	Player, Adjusted                               float64
	Guesses                                        []string
	PlayedAt                                       time.Time `json:"played_at"`
}

// row is a line of `top --json`.
type row struct {
	Rank        int
	Name        string
	Average     float64
	Games, Wins int
	Provisional bool
}

func parseLines[T any](t testing.TB, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%v in %q", err, line)
		}
		values = append(values, value)
	}
	return values
}

// export runs the real program, which stays fast under the race detector.
func export(t testing.TB, flags ...string) string {
	t.Helper()
	command := exec.Command(apptest.Binary(t), append([]string{"export"}, flags...)...)
	var stderr strings.Builder
	command.Env, command.Stderr = []string{}, &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("export: %v\n%s", err, &stderr)
	}
	return string(out)
}

// botGame is a --json game. Unlike apptest's sessions it returns its errors, for
// goroutines whose server may die.
type botGame struct {
	start  event
	in     io.Writer
	events *json.Decoder
	io.Closer
}

func startGame(client *apptest.Client, command string) (*botGame, error) {
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	// These fail only on a session that has started.
	in, _ := session.StdinPipe()
	out, _ := session.StdoutPipe()
	g := &botGame{in: in, events: json.NewDecoder(out), Closer: session}
	if err = session.Start(command + " --json"); err == nil {
		g.start, err = g.next()
	}
	return g, err
}

func (g *botGame) next() (e event, err error) {
	err = g.events.Decode(&e)
	return e, err
}

// send returns the next event. After a game's last guess that is its end,
// whether or not the line could still be sent.
func (g *botGame) send(line string) (event, error) {
	_, _ = io.WriteString(g.in, line+"\n")
	return g.next()
}

func wantContains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
