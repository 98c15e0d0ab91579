package admin

import (
	"testing"

	"codebreaker/internal/arena"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/arenatest"
)

func TestErasingGuestsSparesOneWhoHasGainedAKeySinceBeingListed(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		s := w.Enter("alice")
		arenatest.Must(s.NewCode()) // which stores the player
		before, listed := w.Export(), []store.Footprint{{Player: arena.CoreOf(s).Player().ID}}
		arenatest.Equal(w, "guests erased", len(arenatest.Must(operator(w).eraseListed(listed, true))), 0)
		arenatest.Equal(w, "what is stored", w.Export(), before)
		arenatest.Equal(w, "players erased", len(arenatest.Must(operator(w).eraseListed(listed, false))), 1)
	})
}
