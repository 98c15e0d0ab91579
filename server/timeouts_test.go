package server_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

// Timeouts that a well-behaved client must also meet are long enough for a
// busy machine.
const (
	soon   = 200 * time.Millisecond
	enough = 3 * time.Second
)

func TestSilentSocketsAreClosedAtTheLoginDeadline(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Login: enough}, "--trusted-proxies", "127.0.0.1")
	inTime := s.Player("alice")
	began := time.Now()
	var sockets []io.Reader
	for i := range 50 {
		conn := dialTCP(t, s)
		_, err := io.WriteString(conn, []string{"", "SSH-2.0-slow\r\n", "PRO"}[i%3])
		check(t, err)
		sockets = append(sockets, conn)
	}
	for _, conn := range sockets {
		_, err := io.Copy(io.Discard, conn)
		check(t, err)
		if took := time.Since(began); took < enough {
			t.Fatalf("closed after only %v", took)
		}
	}
	poll.Until(t, "fifty timeouts", func() bool {
		return s.Metric(`codebreaker_disconnects_total{reason="login_timeout"}`) == 50
	})
	wantWin(t, inTime)
}

func TestAConnectionWithoutASessionDoesNotLinger(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Unused: enough, Keepalive: soon})
	game := s.Player("alice").Start(aGame)
	wantWin(t, s.Player("bob"))
	s.Player("carol")
	awaitConnections(t, s, 1)
	awaitEnd(s, "unused")

	game.Send("1234\n")
	wantContains(t, game.Wait().Stdout, won)
}

func TestAChannelWithoutACommandDoesNotLinger(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Stall: enough})
	client := s.Player("alice")
	game := client.Start(aGame)
	_, requests, err := client.OpenChannel("session", nil)
	check(t, err)
	select {
	case request := <-requests:
		if request == nil || request.Type != "exit-status" {
			t.Errorf("got %+v, want an exit status", request)
		}
	case <-time.After(apptest.Patience):
		t.Error("the channel is still open")
	}

	game.Send("1234\n")
	wantContains(t, game.Wait().Stdout, won)
}

func TestASuspendedClientIsDroppedAndItsPlayerComesBack(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Keepalive: soon, Stall: enough})
	quiet := s.Player("bob").Start(aGame)
	const ranked = "mastermind --random --pegs 8 --colors 15 --json"
	ghost, conn := connectFreezable(t, s, apptest.Login{User: "alice", Key: apptest.NewKey()})
	game := ghost.Start(ranked)
	game.Send("11223344\n")
	game.Stdout.WaitFor(`"feedback"`)
	ghost.Start(aGame).Stdout.WaitFor("Guess")
	conn.frozen.Store(true)

	wantContains(t, s.Connect(ghost.Login).Output(ranked), `"guess":"11223344"`)
	poll.Until(t, "the ghost to go", func() bool {
		return s.Metric(`codebreaker_disconnects_total{reason="unresponsive"}`)+s.Metric(`codebreaker_disconnects_total{reason="stalled"}`) == 1
	})

	quiet.Send("1234\n") // it was silent all along, but answered
	wantContains(t, quiet.Wait().Stdout, won)
}

func TestAClientThatDoesNotAnswerIsDropped(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Keepalive: soon, Stall: enough})
	client, conn := connectFreezable(t, s, apptest.Login{})
	client.Start(aGame).Stdout.WaitFor("Guess")
	conn.frozen.Store(true)
	awaitEnd(s, "unresponsive")
}

func TestAClientThatLeavesAFinishedChannelOpenIsDropped(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Keepalive: never, Stall: enough})
	client, conn := connectFreezable(t, s, apptest.Login{})
	game := client.Start(aGame)
	conn.frozen.Store(true)
	game.Send("1234\n")
	awaitEnd(s, "stalled")
}

func TestAClientThatTakesNoOutputIsDropped(t *testing.T) {
	t.Parallel()
	for name, socketToo := range map[string]bool{"its window stays shut": false, "its socket is full": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, admission.Timeouts{Stall: enough, Keepalive: never})
			client, conn := connectFreezable(t, s, apptest.Login{})
			channel, err := openRaw(client, "mastermind --secret 1122", "", 0, 0)
			check(t, err)
			conn.frozen.Store(socketToo)
			// Each asks for hundreds of bytes: together, more than the window's 2 MiB.
			go io.WriteString(channel, strings.Repeat("/help\n", 20000)) //nolint:errcheck // it fails once dropped
			awaitEnd(s, "stalled")
			wantWin(t, s.Player("bob"))
		})
	}
}

func TestAnIdlePlayerIsToldDespiteKeepalives(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Keepalive: soon}, "--idle-timeout", enough.String())
	client := s.Player("alice")
	terminal := openBoard(client)
	pipe := client.Start("mild --random --digits 12 --json")
	pipe.Send("000000000000\n")

	wantRestored(t, terminal, "idle")
	if result := pipe.Wait(); !strings.Contains(result.Stdout, `"idle"`) || strings.Contains(result.Stdout, `"secret"`) {
		t.Errorf("want the reason and no secret: %+v", result)
	}
	wantContains(t, client.Output("resume --json"), `"guess":"000000000000"`)
}

func TestTypingWaitingAndWatchingAreNotIdle(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--idle-timeout", enough.String())
	host := s.Player("alice").Start("race --json")
	var opened struct{ Room string }
	check(t, json.Unmarshal([]byte(host.Stdout.Line()), &opened))
	waiting := s.Player("bob").Start("join " + opened.Room)
	watching := s.Player("carol").Start("watch " + opened.Room)
	typing := s.Player("dave").Start(aGame)
	typing.Stdout.WaitFor("Guess")

	// Two in a row run out, so the others have had the whole timeout and more.
	for range 2 {
		idle := s.Player("erin").Start(aGame)
		poll.Until(t, "the idle player to go", func() bool {
			typing.Send(" ")
			return idle.Ended()
		})
	}
	for name, session := range map[string]*apptest.Session{"host": host, "waiting": waiting, "watching": watching, "typing": typing} {
		if session.Ended() {
			t.Errorf("%s: %+v", name, session.Wait())
		}
	}
}
