package server_test

import (
	"fmt"
	"io"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

func TestCommandLength(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	client := s.Player("alice")
	longest := fmt.Sprintf("%4096s", aGame)
	wantContains(t, client.Run(longest, "1234\n").Stdout, won)

	result := client.Run(" "+longest, "1234\n")
	if result.Status == 0 || result.Stdout != "" || !strings.Contains(result.Stderr, "4096") {
		t.Errorf("one byte more: %+v", result)
	}
	wantRefusals(t, s, "command_length", 1)
}

func TestOpenChannels(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	client := s.Player("alice")
	var games []*apptest.Session
	for range 10 {
		games = append(games, client.Start(aGame))
	}
	_, err := client.NewSession()
	wantError(t, err, "the limit is 10")
	wantRefusals(t, s, "channels", 1)

	games[9].Send("1234\n")
	wantContains(t, games[9].Wait().Stdout, won)
	poll.Until(t, "a closed channel to make room", func() bool {
		_, err := client.Exec("version", "")
		return err == nil
	})
}

// Each refusal holds a goroutine until it is written.
func TestRefusedChannelsCannotPileUp(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"session", "direct-tcpip"} {
		s := start(t, admission.Timeouts{Stall: never})
		client, conn := connectFreezable(t, s, apptest.Login{})
		var asking sync.WaitGroup
		ask := func(channels int) {
			for range channels {
				asking.Go(func() { _, _, _ = client.OpenChannel(kind, nil) })
			}
		}
		game := client.Start(aGame)
		ask(255)
		asking.Wait()
		game.Send("1234\n")
		wantContains(t, game.Wait().Stdout, won)

		conn.frozen.Store(true)
		ask(5000) // more than the sockets' buffers have room to answer
		awaitEnd(s, "flood")
		awaitConnections(t, s, 0)
	}
}

func TestEnvironmentVariables(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	client := s.Player("alice")
	var env []string
	for i := range 63 {
		env = append(env, fmt.Sprintf("V%02d=%s", i, strings.Repeat("x", 1021)))
	}
	terminal := client.Terminal("mastermind --secret 1122", apptest.PTY{Env: append(env, "NO_COLOR=1")})
	terminal.WaitFor("Mastermind")
	if terminal.Colored() || terminal.Stderr.String() != "" {
		t.Errorf("the 64th variable was not taken; stderr: %q", terminal.Stderr)
	}

	for name, c := range map[string]struct{ accepted, refusedBytes int }{"one too many": {64, 1}, "too long": {0, 1024}} {
		session, err := client.NewSession()
		check(t, err)
		for range c.accepted {
			check(t, session.Setenv("V", "x"))
		}
		if session.Setenv("V", strings.Repeat("x", c.refusedBytes)) == nil {
			t.Errorf("%s: the variable was accepted", name)
		}
		output, err := session.CombinedOutput("version")
		check(t, err)
		wantContains(t, string(output), "the limit is 64")
	}
	wantRefusals(t, s, "environment", 2)
}

func TestWindowsAreClamped(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	client := s.Player("alice")
	// The board is centered, so its title's place tells the size that was used.
	titleAt := func(width, height uint32) string {
		channel, err := openRaw(client, "mastermind --secret 1122 --no-color", "xterm", width, height)
		check(t, err)
		check(t, channel.CloseWrite())
		output, err := io.ReadAll(channel)
		check(t, err)
		before, _, found := strings.Cut(string(output), "CODEBREAKER")
		if !found {
			t.Fatalf("%dx%d shows no title: %q", width, height, output)
		}
		return before
	}
	largest := titleAt(500, 200)
	if titleAt(498, 198) == largest {
		t.Error("a window under the limit is not drawn at its own size")
	}
	for _, size := range [][2]uint32{{502, 202}, {65535, 65535}, {math.MaxUint32, math.MaxUint32}} {
		if got := titleAt(size[0], size[1]); got != largest {
			t.Errorf("%v begins with %q, and 500x200 with %q", size, got, largest)
		}
	}
	if titleAt(0, 0) != titleAt(80, 24) {
		t.Error("0x0 is not drawn as 80x24")
	}
	if titleAt(120, 0) != titleAt(120, 24) || titleAt(0, 40) != titleAt(80, 40) {
		t.Error("one zero dimension spoils the other")
	}
}

func TestResizesThatNobodyReadsFreezeNothing(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	terminal := s.Player("alice").Terminal(aGame+" --plain", apptest.PTY{})
	for width := range 100 {
		terminal.Resize(60+width%2, 24)
	}
	terminal.Send("1234\r")
	wantContains(t, terminal.Wait().Stdout, won)
}

func TestAFloodIsSlowedAndLosesNothing(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	began := time.Now()
	// 128 KiB pass at once and 64 KiB a second after that.
	result := s.Player("alice").Run(aGame, strings.Repeat("x", 192<<10)+"\n1234\n")
	if took := time.Since(began); took < time.Second {
		t.Errorf("192 KiB went through in %v", took)
	}
	wantContains(t, result.Stdout, "Yikes", won)
}

func TestOnlyGamesAreServed(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	client := s.Player("alice")

	_, err := client.Dial("tcp", s.Addr)
	wantError(t, err, "forwards nothing")
	_, err = client.Listen("tcp", "127.0.0.1:0")
	wantError(t, err, "denied")

	session, err := client.NewSession()
	check(t, err)
	wantError(t, session.RequestSubsystem("sftp"), "failed")
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req", "break", "exec", "pty-req", "env", "window-change"} {
		// The last four are malformed without a payload.
		if granted, err := session.SendRequest(request, true, nil); granted || err != nil {
			t.Errorf("%s: granted %v, error %v", request, granted, err)
		}
	}
	wantRefusals(t, s, "forwarding", 4)
	wantRefusals(t, s, "subsystem", 1)
	wantWin(t, client)
}

func TestAChannelRunsOneCommand(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	channel, err := openRaw(s.Player("alice"), aGame, "", 0, 0)
	check(t, err)
	if granted, err := channel.SendRequest("exec", true, ssh.Marshal(struct{ Command string }{"version"})); granted || err != nil {
		t.Errorf("a second command: granted %v, error %v", granted, err)
	}
}
