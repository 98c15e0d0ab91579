//go:build unix

package server_test

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"codebreaker/internal/testing/apptest"
)

func TestTheCapIsLoweredToFitTheDescriptors(t *testing.T) {
	t.Parallel()
	const arrivals, fit = 300, 160
	s := apptest.StartBinary(t, apptest.Options{Descriptors: 256, Flags: []string{"--metrics-listen", "127.0.0.1:0"}})
	inside := s.Player("alice")
	var crowd errgroup.Group
	for range arrivals {
		crowd.Go(func() error {
			if _, err := s.Dial(apptest.Login{}); err != nil && !strings.Contains(err.Error(), "the server is full") {
				return err
			}
			return nil
		})
	}
	for range 5 {
		wantContains(t, inside.Run("mild --random --digits 12 --json", "000000000000\n").Stdout,
			`"guess":"000000000000"`)
	}
	check(t, crowd.Wait())

	awaitConnections(t, s, fit)
	wantRefusals(t, s, "server_full", 1+arrivals-fit)
	wantContains(t, s.Log.String(), "max_connections=160", "descriptors=256")
	if strings.Contains(s.Log.String(), "too many open files") {
		t.Error("the server ran out of descriptors")
	}
}
