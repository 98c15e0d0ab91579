package arena

import (
	"testing"

	"codebreaker/internal/state/rooms"
)

func TestRematchWaitsForNobodyWhoHasLeft(t *testing.T) {
	onEachStore(t, func(w *world) {
		for _, leavesFirst := range []bool{true, false} {
			alice := must(w.enter("alice").OpenRace(rooms.RaceOptions{Rules: mild}))
			code := alice.View().Room.Code
			bob, carol := must(w.enter("bob").Join(code, "")), must(w.enter("carol").Join(code, ""))
			w.ok(alice.Start())
			for _, seat := range []*Seat{alice, bob, carol} {
				w.solve(seat, 0)
			}
			if leavesFirst {
				carol.session.Leave()
			}
			alice = must(alice.Rematch())
			equal(w, "phase with one", alice.View().Room.Phase, rooms.Gathering)
			must(bob.Rematch())
			if !leavesFirst {
				equal(w, "awaited", alice.View().Room.StartsWith, 3)
				equal(w, "phase while one is undecided", alice.View().Room.Phase, rooms.Gathering)
				carol.Close()
			}
			w.awaitPhase(alice, rooms.Running, 1)
		}
	})
}
