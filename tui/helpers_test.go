package tui_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/game"
	"codebreaker/internal/app"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/testing/apptest"
)

const (
	// esc is Esc and then a sequence that means nothing, which parts it from the
	// next key as surely as a pause. Without either, the two are an Alt chord.
	esc = "\x1b" + "\x1b\\"

	up    = "\x1b[A"
	down  = "\x1b[B"
	right = "\x1b[C"
	left  = "\x1b[D"
	pgUp  = "\x1b[5~"
	end   = "\x1b[F"
	ctrlC = "\x03"

	atHome = "You are "
	// unguessable is a ranked game that no test wins by chance.
	unguessable = "--pegs 12 --colors 9"
	wildGuess   = "123456789123\r"
)

var (
	usual    = apptest.PTY{}
	smallest = apptest.PTY{Width: 40, Height: 15}
)

func serve(t *testing.T, flags ...string) *apptest.Server {
	t.Helper()
	t.Parallel()
	return apptest.Start(t, apptest.Options{Flags: append([]string{"--store", "memory"}, flags...)})
}

func serveAt(t *testing.T, now time.Time) (*apptest.Server, *clockwork.FakeClock) {
	t.Helper()
	t.Parallel()
	clock := clockwork.NewFakeClockAt(now)
	return apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory"}, Tuning: app.Tuning{Clock: clock}}), clock
}

// squeezed is text without what depends on the window: line breaks, runs of
// blanks, and the marks around pegs.
func squeezed(text string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("[", " ", "]", " ", "│", " ").Replace(text)), " ")
}

// expect waits until every text is on the screen at once, however it is spaced.
func expect(term *apptest.Terminal, texts ...string) {
	term.WaitUntil(fmt.Sprintf("%q", texts), func(screen string) bool {
		screen = squeezed(screen)
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

// press sends keys in one write, and expects texts.
func press(term *apptest.Terminal, keys string, texts ...string) {
	term.Send(keys)
	expect(term, texts...)
}

// find waits for a pattern on the squeezed screen, and returns its groups.
func find(term *apptest.Terminal, pattern string) (groups []string) {
	compiled := regexp.MustCompile(pattern)
	term.WaitUntil(pattern, func(screen string) bool {
		groups = compiled.FindStringSubmatch(squeezed(screen))
		return groups != nil
	})
	return groups[1:]
}

// expectRestored waits for the end, and checks the terminal and what is left on it.
func expectRestored(t *testing.T, term *apptest.Terminal, status int, texts ...string) {
	t.Helper()
	if got := term.Wait().Status; got != status {
		t.Errorf("exit status %d, want %d", got, status)
	}
	if term.AltScreen() || !term.CursorVisible() {
		t.Errorf("the terminal was not restored:\n%s", term.Text())
	}
	// The terminal breaks long lines anywhere.
	left := strings.Join(strings.Fields(term.Text()), "")
	for _, text := range texts {
		if !strings.Contains(left, strings.ReplaceAll(text, " ", "")) {
			t.Errorf("%q is not left on the terminal:\n%s", text, term.Text())
		}
	}
}

// table plays default Mastermind by reading the screen, as a player would.
type table struct {
	term *apptest.Terminal
	rows []game.Row
}

func (b *table) won() bool { return len(b.rows) > 0 && b.rows[len(b.rows)-1].Feedback.Black == 4 }

// guess plays the first code that fits the rows so far, which wins in time.
func (b *table) guess() {
	rules := game.Default(game.Mastermind)
	for n := range 6 * 6 * 6 * 6 {
		guess := game.Code(fmt.Sprintf("%d%d%d%d", n/216+1, n/36%6+1, n/6%6+1, n%6+1))
		if _, ruledOut := solver.RuledOutBy(rules, b.rows, guess); ruledOut {
			continue
		}
		b.term.Send(string(guess) + "\r")
		pegs := strings.Join(strings.Split(string(guess), ""), " ")
		reply := find(b.term, fmt.Sprintf(`%d %s [●○· ]+(\d) ?b\S* (\d)`, len(b.rows)+1, pegs))
		b.rows = append(b.rows, game.Row{Guess: guess, Feedback: game.Feedback{Black: int(reply[0][0] - '0'), White: int(reply[1][0] - '0')}})
		return
	}
	panic(fmt.Sprint("the screen's feedback fits no code: ", b.rows))
}

// win plays to the end, and returns the code.
func (b *table) win() string {
	for !b.won() {
		b.guess()
	}
	find(b.term, fmt.Sprintf(`(You won|You cracked it|Solved) in %d\b`, len(b.rows)))
	return string(b.rows[len(b.rows)-1].Guess)
}

func win(term *apptest.Terminal) string { return (&table{term: term}).win() }
