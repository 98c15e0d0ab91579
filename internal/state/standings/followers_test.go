package standings

import (
	"testing"

	"codebreaker/internal/state/leaderboard"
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

type onlooker int64

func (o onlooker) PlayerID() int64 { return int64(o) }
func (onlooker) Wake()             {}

func TestASweepLooksAtALargeCrowdOnlyAfterALeaderboardHasChanged(t *testing.T) {
	leaderboards, crowd := NewCopy(nil, nil), &presence.Crowd{Online: largeCrowd}
	fs := NewFollowers(leaderboards, func() *presence.Crowd { return crowd })
	fs.Follow(onlooker(1), leaderboard.Key{}, 6, nil)
	expect := func(after string, want int) {
		t.Helper()
		if queue, _ := fs.inTurn(); len(queue) != want {
			t.Errorf("after %s, a sweep looks at %d followers, want %d", after, len(queue), want)
		}
	}
	crowd = &presence.Crowd{Online: largeCrowd + 1}
	expect("an arrival", 0)
	leaderboards.noteChange()
	expect("a result", 1)
	expect("that sweep", 0)
	crowd = &presence.Crowd{Online: 1}
	expect("the crowd has gone", 1)
}
