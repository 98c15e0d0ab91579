package dispatch_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestWhoeverRenamesAnUnusedSeatIsToldWhoseItWas(t *testing.T) {
	eachRoom(t, func(t *testing.T, w *world, room string) {
		shared, join := w.actor("shared"), "join "+room+" --name "
		for _, name := range []string{"Ann", "ann"} {
			wantEqual(t, "a note for "+name, strings.Contains(shared.Run(join+name, "").Stderr, "the seat of"), false)
		}
		wantText(t, shared.Run(join+"Ben", "").Stderr, "This was the seat of ann,")
		wantText(t, shared.Run(join+"Cy --json", "").Stderr, "This was the seat of Ben,")
		shared.Terminal(join+"Di", apptest.PTY{}).WaitFor("This was the seat of Cy,")
	})
}
