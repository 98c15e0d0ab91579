package tui_test

import (
	"os"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/termtest"
)

func TestSecretStaysOnTheTerminal(t *testing.T) {
	alice := serve(t).Player("alice")
	for _, leave := range []string{"q", ctrlC, esc + "q", "p" + ctrlC} {
		term := alice.Terminal("mastermind --secret 1122 --guesses 1", usual)
		press(term, "3456\r\r", "Game over after 1 guess. The code was 1 1 2 2.", "This game has ended")
		term.Send(leave)
		expectRestored(t, term, 0, "Game over after 1 guess. The code was 1 1 2 2.")
	}
}

func TestPipedInputPlaysAndEnds(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mild --secret 1234", apptest.PTY{NoSize: true})
	term.Send("0000\n1234\n")
	term.EndInput()
	expectRestored(t, term, 0, "You won in 2 guesses!")
}

func TestKeysBehindAHintArePlayedWhenInputEnds(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --secret 6543", usual)
	term.Send(strings.Repeat("h\r", 5))
	term.EndInput()
	expectRestored(t, term, 0, "You won in", "The code was 6 5 4 3.")
}

func TestFailedOpeningLeavesTheScreenAlone(t *testing.T) {
	alice := serve(t).Player("alice")
	for command, reason := range map[string]string{"resume": "no unfinished game", "join AAAAAA": "no room", "watch AAAAAA": "no room"} {
		term := alice.Terminal(command, usual)
		if expectRestored(t, term, 1, reason); strings.Contains(string(term.Raw()), "\x1b") {
			t.Errorf("%s sent %q", command, term.Raw())
		}
	}
}

func TestIdleTimeoutRestoresTheTerminal(t *testing.T) {
	term := serve(t, "--idle-timeout", "2s").Player("alice").Terminal("", usual)
	expectRestored(t, term, 1, "idle")
}

func TestOperatorSpeaksKicksAndStops(t *testing.T) {
	t.Parallel()
	key := apptest.NewKey()
	server := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory"}, Admin: key})
	admin := server.Connect(apptest.Login{User: "admin", Key: key})
	alice := server.Player("alice").Terminal("mastermind --secret 1122", usual)
	bob := server.Guest("bob").Terminal("mild --secret 1234", smallest)
	press(alice, "1234\r5", "▸ 2 5 _")
	press(bob, "0000\r", "▸ 2")
	press(bob, "i", "Your sign-in code")
	code := find(bob, `(\S{5}-\S{17})`)[0]
	press(bob, esc, "▸ 2")

	admin.Output("admin say Restart at noon")
	expect(bob, "Notice: Restart at noon")
	press(alice, "6", "Notice: Restart at noon", "▸ 2 5 6 _")

	admin.Output("admin kick alice")
	expectRestored(t, alice, 1, "the operator has disconnected you", "Your game is kept")
	server.Stop()
	expectRestored(t, bob, 1, "the server is stopping", "To go on: ssh", "--as "+code)
}

func TestThroughOpenSSH(t *testing.T) {
	server := serve(t)
	ssh := server.OpenSSH(apptest.NewKey(), []string{"-tt"}, "mastermind", "--secret", "1122")
	screen := termtest.New(t, 80, 24)
	keys, keyboard, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer keys.Close()
	defer keyboard.Close()
	ssh.Env = append(ssh.Env, "TERM=xterm-256color")
	ssh.Stdin, ssh.Stdout, ssh.Stderr = keys, screen, screen
	if err := ssh.Start(); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{{"1234\r", "1 black, 1 white"}, {"1122\r", "You won in 2 guesses!"}, {"q", "The code was 1 1 2 2."}} {
		if _, err := keyboard.WriteString(step[0]); err != nil {
			t.Fatal(err)
		}
		if screen.WaitFor(step[1]); step[0] != "q" && (!screen.AltScreen() || !screen.Colored()) {
			t.Errorf("the board is not in color on the alternate screen:\n%s", screen.Text())
		}
	}
	if err := ssh.Wait(); err != nil || screen.AltScreen() || !screen.CursorVisible() {
		t.Errorf("ssh ended with %v, leaving:\n%s", err, screen.Text())
	}
}
