package recent

import (
	"strconv"
	"strings"
	"testing"
)

func TestJoinGivesEachTextAndMakesALatestOneOnlyOnce(t *testing.T) {
	for n := range 3 * len(texts) {
		margin, number := strings.Repeat(" ", max(3000-n, 0)), strconv.Itoa(n)
		if got := Join(margin, number, ""); got != margin+number {
			t.Fatalf("got %q, want %q", got, margin+number)
		}
	}
	Join("a line")
	if made := testing.AllocsPerRun(10, func() { Join("a ", "line") }); made > 0 {
		t.Errorf("the same text took %v allocations", made)
	}
}
