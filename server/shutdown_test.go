package server_test

import (
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

func TestStoppingTellsEveryPlayerAndWaitsForNobodyElse(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Drain: never, Login: never})
	terminal := openBoard(s.Player("alice"))
	pipe := s.Player("bob").Start(aGame)
	pipe.Stdout.WaitFor("Guess")
	bot := s.Guest("carol").Start("mastermind --json")
	bot.Stdout.WaitFor(`"start"`)
	wantWin(t, s.Player("dave")) // then idle, like a ControlMaster
	_, err := s.Player("erin").NewSession()
	check(t, err)
	dialTCP(t, s)

	if status := s.Stop(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	wantRestored(t, terminal, "the server is stopping")
	wantContains(t, pipe.Wait().Stderr, "the server is stopping")
	wantContains(t, bot.Wait().Stdout, `"code":"shutdown"`)
	wantContains(t, s.Log.String(), `"msg":"stopped"`) // so it did not just run out of time
}

func TestStoppingAbandonsAClientThatDoesNotRead(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Drain: soon, Stall: never})
	client, conn := connectFreezable(t, s, apptest.Login{})
	openBoard(client)
	conn.frozen.Store(true)
	if status := s.Stop(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	awaitEnd(s, "shutdown")
	s.Log.WaitFor("did not end in time")
}

func TestStoppingAbandonsARequestThatHangs(t *testing.T) {
	t.Parallel()
	hanging := make(chan struct{})
	s := apptest.Start(t, apptest.Options{
		Flags: []string{"--store", "memory", "--metrics-listen", "127.0.0.1:0"},
		Tuning: app.Tuning{Timeouts: admission.Timeouts{Drain: never}, Before: func(*dispatch.Client) {
			close(hanging)
			<-t.Context().Done()
		}},
	})
	s.Player("alice").Start(aGame)
	<-hanging
	s.Signal(syscall.SIGTERM)

	if status, body := s.Get("/readyz"); status != http.StatusServiceUnavailable || !strings.Contains(body, "draining") {
		t.Errorf("/readyz while draining: %d %s", status, body)
	}
	if status, _ := s.Get("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz while draining: %d", status)
	}
	poll.Until(t, "the port to close", func() bool {
		conn, err := net.Dial("tcp", s.Addr)
		if err == nil {
			conn.Close()
		}
		return err != nil
	})
	if status := s.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	s.Log.WaitFor("exiting before the stop is complete")
}

func TestAPanicEndsOneConnectionAlone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, apptest.Options{
		Flags: []string{"--store", "memory", "--log-format", "json"},
		Tuning: app.Tuning{Before: func(client *dispatch.Client) {
			if client.Visitor.User == "unlucky" {
				panic("a bug")
			}
		}},
	})
	bystander := s.Player("alice").Start(aGame)
	bystander.Stdout.WaitFor("Guess")

	_, _ = s.Player("unlucky").Exec(aGame, "")
	awaitEnd(s, "panic")
	wantContains(t, s.Log.String(), "a bug", "shutdown_test.go")

	bystander.Send("1234\n")
	wantContains(t, bystander.Wait().Stdout, won)
	wantWin(t, s.Player("bob"))
}
