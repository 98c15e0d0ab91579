package app_test

import (
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/app"
	"codebreaker/internal/arena"
	"codebreaker/internal/testing/apptest"
)

func TestAnAddressMakesOnlySoMuch(t *testing.T) {
	const allowance = 3
	for reason, c := range map[string]struct {
		limits  arena.Limits
		command string
	}{
		"new_players": {arena.Limits{NewPlayers: allowance}, "code"},
		"new_games":   {arena.Limits{NewGames: allowance}, aRankedGame},
		"new_rooms":   {arena.Limits{NewRooms: allowance}, "challenge"},
	} {
		t.Run(reason, func(t *testing.T) {
			clock := clockwork.NewFakeClock()
			s := apptest.Start(t, apptest.Options{
				Flags: []string{"--store", "memory", "--trusted-proxies", "127.0.0.1", "--metrics-listen",
					"127.0.0.1:0"},
				Tuning: app.Tuning{Clock: clock, Limits: c.limits},
			})
			want := func(from string, allowed bool) {
				t.Helper()
				result := s.Connect(apptest.Login{Key: apptest.NewKey(), From: from}).Run(c.command, aWrongGuess)
				refused := strings.Contains(result.Stderr, "from your address; wait")
				if refused == allowed || (allowed && result.Status != 0) {
					t.Fatalf("from %q: got %+v, want allowed to be %v", from, result, allowed)
				}
			}
			for range allowance {
				want("2001:db8::1", true)
				want("", true)
			}
			want("2001:db8::2", false) // the same /64
			want("2001:db8:0:1::1", true)
			want("", true) // loopback is exempt
			if got := s.Metric(`codebreaker_refusals_total{reason="` + reason + `"}`); got != 1 {
				t.Errorf("%v refusals were counted", got)
			}

			clock.Advance(time.Minute)
			want("2001:db8::2", true)
		})
	}
}
