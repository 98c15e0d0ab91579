package dispatch_test

import (
	"database/sql"
	"io"
	"log/slog"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
)

func TestLineModeOnATerminal(t *testing.T) {
	ann := newWorld(t).actor("ann")
	dumb := apptest.PTY{Term: "dumb"}
	const (
		first  = "Guess 1 of 10:\r\n"
		second = "bp=1, wp=1\r\nGuess 2 of 10:\r\n"
		won    = "1122\r\nbp=4, wp=0\r\nYou won in 2 guesses!\r\n"
	)
	tests := map[string]struct {
		pty          apptest.PTY
		option, keys string
		want         string
	}{
		"a burst":     {dumb, "", "1234\r1122\r", first + "1234\r\n" + second + won},
		"LF and CRLF": {apptest.PTY{Term: "unknown"}, "", "1234\r\n1122\n", first + "1234\r\n" + second + won},
		"backspace": {apptest.PTY{NoTerm: true}, "", "125\b36\x7f4\r\x03",
			first + "125\b \b36\b \b4\r\n" + second + "\r\n"},
		"replies": {apptest.PTY{}, " --plain", "12\x1b]11;rgb:1111/2222/3333\x1b\\3\x1b[D4\r\x04",
			first + "1234\r\n" + second + "\r\n"},
		"a pipe's end": {apptest.PTY{NoSize: true}, " --plain", "1234", first + "1234\r\n" + second},
		"full-width":   {dumb, "", "１２３４\r", first + "１２３４\r\n" + second},
		"an ASCII locale": {apptest.PTY{Term: "dumb", Env: []string{"LC_ALL=C"}}, "", "１２３４\r",
			first + "????\r\n" + second},
	}
	for name, test := range tests {
		terminal := ann.Terminal("mastermind --secret 1122"+test.option, test.pty)
		terminal.Send(test.keys)
		if !strings.ContainsAny(test.keys, "\x03\x04") {
			terminal.EndInput()
		}
		result := terminal.Wait()
		if result.Status != 0 || result.Stdout != test.want {
			t.Errorf("%s: got status %d and %q, want %q", name, result.Status, result.Stdout, test.want)
		}
		if strings.Contains(result.Stderr, "\x1b") || strings.Contains(result.Stderr, "Tip:") {
			t.Errorf("%s: stderr has %q", name, result.Stderr)
		}
	}
}

func TestLinesEndWithCRLFOnATerminalAlone(t *testing.T) {
	ann := newWorld(t).actor("ann")
	for _, command := range []string{"help", "version --json", "nonsense"} {
		piped, shown := ann.Run(command, ""), ann.Terminal(command, apptest.PTY{}).Wait()
		want := piped.Stdout + piped.Stderr
		if got := shown.Stdout + shown.Stderr; want == "" || strings.Contains(want, "\r") ||
			got != strings.ReplaceAll(want, "\n", "\r\n") {
			t.Errorf("%s: a pipe got %q and a terminal %q", command, want, got)
		}
	}
}

func TestJSONOnATerminalHasNothingButEvents(t *testing.T) {
	terminal := newWorld(t).actor("ann").Terminal("mastermind --secret 1122 --json", apptest.PTY{})
	terminal.Send("125\b34\r77\r\x03")
	result := terminal.Wait()
	events := parse(t, result.Stdout+result.Stderr)
	if len(events) != 4 || events[1].Guess != "1234" || events[2].Event != "invalid" ||
		events[3].Event != "suspended" || result.Status != 0 {
		t.Errorf("got %+v", result)
	}
}

func TestSavedPlainChoosesLineMode(t *testing.T) {
	ann := newWorld(t).actor("ann")
	ann.Output("settings --plain --save")
	terminal := ann.Terminal("mild", apptest.PTY{})
	terminal.Send("1234\r")
	if got, want := terminal.Wait().Stdout, ">> Guess the 4-digit secret code (10):\r\n1234\r\n\r\n>> Correct - You won!\r\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestALongLineIsOneInvalidInput(t *testing.T) {
	ann := newWorld(t).actor("ann")
	for size, invalid := range map[int]int{4096: 0, 4097: 1, 20000: 1} {
		stdout := ann.Run("mild --tries 1", strings.Repeat(" ", size-4)+"1234\n1234\n").Stdout
		if strings.Count(stdout, "Yikes") != invalid || !strings.HasSuffix(stdout, "You won!\n") {
			t.Errorf("%d bytes: got %q", size, stdout)
		}
	}
}

func TestAnASCIILocaleGetsASCII(t *testing.T) {
	ann := newWorld(t).actor("ann")
	room := parse(t, ann.Output("challenge --json"))[0].Room
	ann.Run("join "+room+" --name Zoë 🦊", "")
	text := ann.Start("results "+room, "LANG=de_DE.ISO-8859-1").Wait().Stdout
	data := ann.Start("results "+room+" --json", "LC_ALL=C", "LANG=en_US.UTF-8").Wait().Stdout
	if strings.ContainsFunc(text+data, func(c rune) bool { return c > unicode.MaxASCII }) ||
		parse(t, data)[0].Name != "Zoë 🦊" {
		t.Errorf("got %q and %q", text, data)
	}
	wantText(t, text, "Zo? ?")
}

func TestAWaitingPlayerIsToldWhyTheConnectionEnds(t *testing.T) {
	w := newWorld(t)
	lines, bot := w.actor("ann").Start("mastermind"), w.actor("bob").Start("race --json")
	lines.Stdout.WaitFor("(y/n)")
	until(t, bot, "room")
	w.Stop()
	if e := until(t, bot, "error"); e.Code != "shutdown" || !strings.Contains(lines.Wait().Stderr, "codebreaker: ") {
		t.Errorf("got %+v and %+v", e, lines.Wait())
	}

	idler := apptest.Start(t,
		apptest.Options{Flags: []string{"--idle-timeout", "1s"}}).Player("ann").Start("mild --secret 8642 --json")
	if e := until(t, idler, "error"); e.Code != "idle" || idler.Wait().Status != 1 ||
		strings.Contains(idler.Stdout.String(), `"8642"`) {
		t.Errorf("got %+v", idler.Wait())
	}
}

func TestPlayGoesOnAfterTheStoreFails(t *testing.T) {
	w := newWorld(t, "--store", "sqlite")
	files, _ := filepath.Glob(filepath.Join(w.DataDir, "*.db"))
	db, err := sql.Open("sqlite", files[0]+"?_pragma=busy_timeout(30000)")
	must(t, err)
	defer db.Close()
	lines, bot := w.actor("ann").Start("mild"), w.actor("bob").Start("mild --json")

	_, err = db.Exec(`CREATE TRIGGER failing BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, 'disk full'); END`)
	must(t, err)
	lines.Send("0000\n")
	bot.Send("0000\n")
	lines.Stdout.WaitFor("(10):\n>> Guess the 4-digit secret code (10):\n")
	lines.Stderr.WaitFor("database")
	until(t, bot, "start")
	if got := bot.Stdout.Line(); !strings.HasPrefix(got, `{"event":"error","code":"unavailable","message":"`) ||
		!strings.HasSuffix(got, `","retry":true}`) {
		t.Errorf("got %s", got)
	}

	_, err = db.Exec(`DROP TRIGGER failing`)
	must(t, err)
	lines.Send("1234\n")
	bot.Send("1234\n")
	wantText(t, lines.Wait().Stderr, "You won in 1 guess!")
	wantText(t, bot.Wait().Stdout, `"outcome":"won","guesses":1`)
}

// The spectator writes to a pipe that nobody reads until the race is over, so
// every wake of the race is merged into one.
func TestAStalledSpectatorDelaysNobodyAndMissesNothing(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	db, err := store.Open(t.Context(), store.Config{Location: "memory", Log: log})
	must(t, err)
	defer db.Close()
	a, err := arena.Open(t.Context(), arena.Config{Store: db, Log: log})
	must(t, err)
	defer a.Close()
	run := func(user, command, input string, out io.Writer) {
		client := dispatch.Client{Visitor: arena.Visitor{User: user, Key: user}, Command: command,
			In: strings.NewReader(input), Out: out, Err: io.Discard}
		if result := dispatch.Run(t.Context(), a, &client); result.Status != 0 {
			t.Errorf("%s: %+v", command, result)
		}
	}

	var opening strings.Builder
	run("ann", "race --pegs 12 --colors 15 --rounds 3 --json", "", &opening)
	room := parse(t, opening.String())[0].Room
	from, to := io.Pipe()
	go func() {
		defer to.Close()
		run("fan", "watch "+room+" --json", "", to)
	}()
	first := make([]byte, 1)
	_, err = from.Read(first)
	must(t, err)
	run("ann", "join "+room, strings.Repeat("/start\n111111111111\n222222222222\nq\n", 3), io.Discard)

	rest, err := io.ReadAll(from)
	must(t, err)
	var story []string
	for _, e := range parse(t, string(first)+string(rest)) {
		story = append(story, e.Event+strconv.Itoa(e.Round+e.Turn)+string(e.Guess))
	}
	want := "room0"
	for _, round := range []string{"1", "2", "3"} {
		want += " round" + round + " rival1111111111111 rival2222222222222 rival_end0 round_end" + round
	}
	if got := strings.Join(story, " "); got != want+" results0" {
		t.Errorf("got %s", got)
	}
}

func TestWhatFollowsTheFullScreenIsOnStdout(t *testing.T) {
	w := newWorld(t)
	if result := w.actor("ann").Terminal("resume", apptest.PTY{}).Wait(); result.Stdout != "" || result.Stderr == "" ||
		result.Status != 1 {
		t.Errorf("with no screen: %+v", result)
	}
	terminal := w.actor("guest").Terminal("mild --secret 12", apptest.PTY{})
	terminal.WaitFor("Master Mild")
	terminal.Send("0012\r")
	terminal.WaitFor("You won")
	w.Stop()
	result := terminal.Wait()
	_, after, _ := strings.Cut(result.Stdout, "\x1b[?1049l")
	wantText(t, after, "fitted to 4 digits", "codebreaker: ", "Your sign-in code is")
}
