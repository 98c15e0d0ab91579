package standings

import (
	"testing"

	"codebreaker/internal/state/presence"
	"codebreaker/internal/state/views"
)

func TestALargeCrowdWakesOnlyThoseWhoFollowNothingElse(t *testing.T) {
	for _, c := range []struct {
		rows, seen, now int
		want            bool
	}{
		{rows: 6, seen: 3, now: 4, want: true},
		{rows: 0, seen: 3, now: 3, want: true}, // the names differ
		{rows: 6, seen: 150, now: 5000, want: true},
		{rows: 6, seen: 5000, now: 150, want: true},
		{rows: 6, seen: 4000, now: 5000, want: false},
		{rows: 0, seen: 4990, now: 5000, want: false},
		{rows: 0, seen: 4900, now: 5000, want: true},
		{rows: 0, seen: 5100, now: 5000, want: true},
	} {
		f := following{window: window{rows: c.rows}, seen: views.Live{Crowd: &presence.Crowd{Online: c.seen}}}
		if got := f.missesCrowd(&presence.Crowd{Online: c.now}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
