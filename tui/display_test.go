package tui_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// tour visits every screen but the daily's result, starting from home.
var tour = []struct {
	keys string
	want []string
}{
	{"", []string{"Mastermind", "Master Mild", "alice", "1 online"}},
	{"m12", []string{"Mastermind", "ranked", "right color, elsewhere", "guess", "give up"}},
	{"?", []string{"How to play", "black pin"}},
	{end, []string{"honor"}},
	{esc + esc + "i", []string{"Master Mild", "sum is higher"}},
	{esc + "o", []string{"More", "Earlier dailies"}},
	{esc + "p", []string{"Practice", "Pegs 4", "Colors 6", "random, practice"}},
	{esc + "p" + up + up + right + "\r12", []string{"Enter the code, unseen", "*"}},
	{"34\r1111\r1234\r", []string{"You won in 2 guesses!", "new game", "review"}},
	{"v", []string{"Review", "accuracy", "luck", "cost most"}},
	{down, []string{"solver"}},
	{esc + esc + "y", []string{"History", "Mastermind won in 2"}},
	{esc + "s", []string{"Stats", "1 1 2.00", "most common mistake"}},
	{down + down + down + down + down, []string{"Wins by number of guesses"}},
	{"onobody\r", []string{"Whose stats?", "no player called"}},
	{esc + esc + "t", []string{"Leaderboard", "Nobody is on this leaderboard yet."}},
	{"c", []string{"Find a leaderboard"}},
	{esc + esc + "v\r", []string{"solver", "1,296 codes left"}},
	{"1122\r", []string{"What was the reply to 1122?"}},
	{esc + esc + esc + "a", []string{"Account", "You are alice", "Forget me"}},
	{"y", []string{"My keys", "SHA256:"}},
	{esc + esc + "g", []string{"Settings", "Theme"}},
	{esc + "r", []string{"Play with others", "Open a race", "Join a room"}},
	{"c\r", []string{"Your challenge is open", "join"}},
	{"w", []string{"challenge", "Nobody has played yet."}},
	{esc + "r\r", []string{"To join, run:", "1 player", "1 round of 5:00", "Press Enter to start round 1."}},
	{"u山田 Zoë\r\r", []string{"Start alone?"}},
	{"\r", []string{"race", "Round 1 has begun."}},
	{"q\rt", []string{"Solved Guesses Time", "The race is over."}},
	{"m", []string{"hosted by", "Zo"}},
	{esc + esc + esc + esc + "e", []string{"Master Mild", "daily"}},
}

func TestEveryScreen(t *testing.T) {
	for name, test := range map[string]struct {
		pty     apptest.PTY
		command string
	}{
		"80x24":          {usual, ""},
		"40x15":          {smallest, ""},
		"no color":       {apptest.PTY{Env: []string{"NO_COLOR=1"}}, ""},
		"vt100":          {apptest.PTY{Term: "vt100", Width: 40, Height: 15}, ""},
		"ASCII locale":   {apptest.PTY{Env: []string{"LC_ALL=C"}}, ""},
		"ASCII by flags": {smallest, "home --ascii --no-color"},
	} {
		t.Run(name, func(t *testing.T) {
			term := serve(t).Player("alice").Terminal(test.command, test.pty)
			for _, stop := range tour {
				press(term, stop.keys, stop.want...)
			}
			term.Send(ctrlC)
			expectRestored(t, term, 0)

			raw := term.Raw()
			wantColor := !strings.Contains(name, "no color") && name != "vt100" && test.command == ""
			if got := colorSequence.Match(raw); got != wantColor {
				t.Errorf("color sent: %v", got)
			}
			if got := !slices.ContainsFunc(raw, func(b byte) bool { return b > '~' }); got != strings.HasPrefix(name, "ASCII") {
				t.Errorf("only ASCII sent: %v", got)
			}
			if found := reportOrQuery.Find(raw); found != nil {
				t.Errorf("the terminal was sent %q", found)
			}
		})
	}
}

var (
	colorSequence = regexp.MustCompile(`\x1b\[(\d+;)*([349]|10)[0-8][;m]`)
	reportOrQuery = regexp.MustCompile(`\x1b\[\?100[0-9]h|\x1b\[[0-9>=]*[cn]|\$p|\x1b[\]P]`)
)

func TestColorComesFromTheClient(t *testing.T) {
	t.Parallel()
	alice := apptest.StartBinary(t, apptest.Options{Flags: []string{"--store", "memory"}}).Player("alice")
	for _, test := range []struct {
		pty        apptest.PTY
		options    string
		want, deny string
	}{
		{apptest.PTY{Env: []string{"COLORTERM=truecolor"}}, "", "48;2;255;107;107", ";41m"},
		{apptest.PTY{Term: "xterm-256color"}, "", "48;5;203", "48;2;"},
		{apptest.PTY{Term: "screen"}, "", ";41m", "48;5;"},
		{apptest.PTY{Term: "linux"}, "", ";41m", "48;5;"},
		{usual, "--theme colorblind", "48;5;214", "48;5;203"},
		{usual, "--theme light", "38;5;241", "38;5;244"},
	} {
		term := alice.Terminal("mastermind --secret 1122 "+test.options, test.pty)
		press(term, "1234\r", "1 black, 1 white")
		if raw := term.Raw(); !term.Colored() || !bytes.Contains(raw, []byte(test.want)) || bytes.Contains(raw, []byte(test.deny)) {
			t.Errorf("%+v: got %q", test, raw)
		}
	}
}

func TestResize(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --secret 1122", usual)
	press(term, "1234\r56", "1 black, 1 white", "▸ 2 5 6 _")
	term.Resize(40, 15)
	expect(term, "1b 1w", "▸ 2 5 6 _", "10 · · · ·")
	term.Resize(39, 15)
	expect(term, "too small: 39x15", "needs 40x15")
	term.Resize(200, 40)
	expect(term, "1 black, 1 white", "▸ 2 5 6 _")

	fmt.Fprint(term.Screen, "\x1b[2Jline noise")
	press(term, "\x0c", "1 black, 1 white")
	term.WaitGone("line noise")
}

func TestKeyCostsFewBytes(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --random", apptest.PTY{Env: []string{"COLORTERM=truecolor"}})
	expect(term, "▸ 1 _", "1 online now")
	for i, row := range []string{"1 _", "1 2 _", "1 2 3 _", "1 2 3 4"} {
		before := len(term.Raw())
		press(term, fmt.Sprint(i+1), "▸ 1 "+row)
		if sent := term.Raw()[before:]; len(sent) > 120 {
			t.Errorf("a key cost %d bytes: %q", len(sent), sent)
		}
	}
}
