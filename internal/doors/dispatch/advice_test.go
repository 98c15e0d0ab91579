package dispatch_test

import (
	"strings"
	"testing"
	"time"
)

func TestAReviewAdvisesAndStatsNameTheUsualMistake(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.actor("alice")
	alice.Run("mastermind --secret 3456", "1122\n1123\n2211\n1124\n3456\n")
	wantText(t, alice.Output("review"), "Row 3 (2211) cost most. It tested nothing new.", "A better guess was ",
		"Row 2 was weak. It broke row 1")
	wantText(t, alice.Output("review --json"), `"verdict":"wasted","reason":"It tested nothing new.","costliest":true`)
	wantText(t, alice.Output("stats"), "an earlier row had ruled out (2 times in your last game)", "Check every row")
	wantText(t, alice.Output("stats --json"),
		`"mistake":{"kind":"check_rows","times":2,"games":1,"variant":"mastermind","lesson":8,`)
	if others := w.actor("bob").Output("stats alice --json"); strings.Contains(others, "mistake") {
		t.Errorf("bob sees %s", others)
	}

	w.clock.Advance(time.Minute)
	for range 10 {
		alice.Run("mastermind --secret 1123", "1123\n")
	}
	if text := alice.Output("stats"); strings.Contains(text, "mistake") {
		t.Errorf("an old game still counts:\n%s", text)
	}
}
