package server_test

import (
	"testing"

	"golang.org/x/sync/errgroup"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func TestAClassWhoseNetworkDroppedGetsBackIn(t *testing.T) {
	t.Parallel()
	const school, limit, class = "192.0.2.1", 100, 70
	for name, c := range map[string]struct{ total, perAddress, refusal string }{
		"address": {"1000", "100", "too many connections from your address"},
		"server":  {"100", "1000", "the server is full"},
		"both":    {"100", "100", "the server is full"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// With these timeouts, nothing but an arrival removes a dead connection.
			s := start(t, admission.Timeouts{Keepalive: never, Stall: never},
				"--max-connections", c.total, "--max-per-address", c.perAddress, "--trusted-proxies", "127.0.0.1")
			var quiet []*apptest.Client // silent for longer than the class, but alive
			for range limit - class {
				quiet = append(quiet, s.Connect(apptest.Login{From: school}))
			}
			var links []*freezable
			for range class {
				client, link := connectFreezable(t, s, apptest.Login{From: school})
				client.Start(aGame).Stdout.WaitFor("Guess")
				links = append(links, link)
			}
			_, err := s.Dial(apptest.Login{From: school})
			wantError(t, err, c.refusal)

			for _, link := range links {
				link.frozen.Store(true)
			}
			var returning errgroup.Group
			for range class {
				returning.Go(func() error {
					_, err := s.Dial(apptest.Login{From: school})
					return err
				})
			}
			check(t, returning.Wait())

			_, err = s.Dial(apptest.Login{From: school})
			wantError(t, err, c.refusal)
			awaitConnections(t, s, limit)
			for _, client := range quiet {
				wantWin(t, client)
			}
		})
	}
}

func TestAnArrivalReplacesOnlyTheLongestSilent(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Keepalive: never, Stall: never}, "--max-connections", "2")
	gone, goneLink := connectFreezable(t, s, apptest.Login{})
	gone.Start(aGame).Stdout.WaitFor("Guess")
	thawed := make(chan struct{})
	tunnel := &freezable{Conn: dialTCP(t, s), thawed: thawed}
	traveler, err := apptest.Handshake(t, tunnel, apptest.Login{})
	check(t, err)
	traveler.Start(aGame).Stdout.WaitFor("Guess")
	goneLink.frozen.Store(true)
	tunnel.frozen.Store(true)

	wantWin(t, s.Player("carol"))
	awaitEnd(s, "unresponsive")
	close(thawed)
	wantWin(t, traveler)
}
