package arena

import (
	"testing"

	"codebreaker/internal/state/store"
)

func TestErasingGuestsSparesOneWhoHasGainedAKeySinceBeingListed(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.enter("alice")
		w.playRanked(s, 3)
		before := w.export()
		equal(w, "guests erased", len(must(w.eraseListed(w.Context(), []store.Footprint{{Player: s.playerID()}}, true))), 0)
		equal(w, "what is stored", w.export(), before)
	})
}
