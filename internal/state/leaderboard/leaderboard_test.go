package leaderboard

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

var (
	classic = Key{Rules: game.Default(game.Mastermind)}
	mild    = Key{Rules: game.Default(game.Mild)}
	bots    = Key{Rules: classic.Rules, Bots: true}
	monday  = Key{Rules: classic.Rules, Day: "2026-01-05"}
	tuesday = Key{Rules: classic.Rules, Day: "2026-01-06"}
)

func TestOrder(t *testing.T) {
	best := []Entry{
		{Player: 9, Name: "lowest mean", Games: 19, Total: 77, Counted: 19, Adjusted: games(4052)},
		{Player: 8, Name: "more games", Games: 30, Total: 82, Counted: 20, Adjusted: games(4100), Reached: 9},
		{Player: 7, Name: "earlier", Games: 10, Total: 41, Counted: 10, Adjusted: games(4100), Reached: 1},
		{Player: 5, Name: "lower id", Games: 10, Total: 41, Counted: 10, Adjusted: games(4100), Reached: 2},
		{Player: math.MaxInt64, Name: "higher id", Games: 10, Total: 41, Counted: 10, Adjusted: games(4100),
			Reached: 2},
		{Player: 4, Name: "never wins", Games: 20, Total: 2000, Counted: 20, Adjusted: games(100000)},
		{Player: 3, Name: "nine games", Games: 9, Total: 9, Counted: 9, Adjusted: games(1000)},
		{Player: 2, Name: "guest", Guest: true, Games: 50, Wins: 49, Total: 50, Counted: 20, Adjusted: games(2500)},
	}
	rankings := New()
	for _, e := range slices.Backward(best) {
		e.Key = classic
		rankings.Set(e.Player, []Entry{e})
	}
	rows, players := rankings.Top(classic, 100)
	if len(rows) != len(best) || players != len(best) {
		t.Fatalf("got %d rows of %d players, want %d", len(rows), players, len(best))
	}
	for index, row := range rows {
		if row.Name != best[index].Name || row.Provisional != (index >= 6) {
			t.Errorf("place %d is %+v, want %q", index+1, row, best[index].Name)
		}
	}
	want := Row{8, 2, "guest", 2.5, 50, 49, true, skill.Summary{Games: 1, Mean: 2500}}
	if rows[7] != want {
		t.Errorf("got %+v, want %+v", rows[7], want)
	}
	for n, want := range map[int]int{-1: 0, 0: 0, 3: 3, math.MaxInt: 8} {
		if rows, players := rankings.Top(classic, n); len(rows) != want || players != 8 {
			t.Errorf("Top(%d) gave %d rows of %d players", n, len(rows), players)
		}
	}
}

func TestSetReportsWhetherAnythingChanged(t *testing.T) {
	rankings := New()
	a := Entry{Key: classic, Name: "alice", Games: 1, Total: 5, Counted: 1, Adjusted: games(5000)}
	b := Entry{Key: mild, Name: "alice", Games: 1, Total: 7, Counted: 1, Adjusted: games(7000)}
	renamed := b
	renamed.Name = "alicia"
	for _, step := range []struct {
		name    string
		entries []Entry
		changed bool
		exist   []Key
	}{
		{"arrive", []Entry{a, b}, true, []Key{classic, mild}},
		{"nothing new", []Entry{b, a}, false, []Key{classic, mild}},
		{"rename", []Entry{a, renamed}, true, []Key{classic, mild}},
		{"leave one board", []Entry{renamed}, true, []Key{mild}},
		{"erase", nil, true, nil},
		{"erase again", nil, false, nil},
	} {
		if changed := rankings.Set(1, step.entries); changed != step.changed {
			t.Errorf("%s: changed %v, want %v", step.name, changed, step.changed)
		}
		if keys := rankings.Keys(); !slices.Equal(keys, step.exist) {
			t.Errorf("%s: boards %v, want %v", step.name, keys, step.exist)
		}
	}
	if len(rankings.players) != 0 {
		t.Errorf("an erased player is remembered: %v", rankings.players)
	}
}

func TestKeysAndOldDays(t *testing.T) {
	rankings := New()
	var entries []Entry
	for _, key := range []Key{tuesday, monday, bots, mild, classic} {
		entries = append(entries, Entry{Key: key, Games: 1, Total: 4, Counted: 1, Adjusted: games(4000)})
	}
	rankings.Set(1, entries)
	rankings.Set(2, []Entry{{Key: monday, Games: 1, Total: 3, Counted: 1, Adjusted: games(3000)}})
	if got, want := rankings.Keys(), []Key{monday, classic, mild, bots, tuesday}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	rankings.DropDaysBefore(tuesday.Day)
	if got, want := rankings.Keys(), []Key{classic, mild, bots, tuesday}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if row, ok := rankings.Find(monday, 1); ok || len(rankings.players) != 1 {
		t.Errorf("Monday is remembered: %+v, %v", row, rankings.players)
	}
	if row, ok := rankings.Find(tuesday, 1); !ok || row.Provisional {
		t.Errorf("one game on a daily's board gave %+v, %v", row, ok)
	}
}

// The leaderboards grow to three levels, churn, shrink to almost nothing and grow again.
func TestAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rankings := New()
	want := map[Key]map[int64]Entry{classic: {}, monday: {}}
	for _, share := range []float64{1, 0.7, 0.3, 0.02, 0, 0.01, 0.9} {
		for _, index := range random.Perm(4000) {
			player := int64(index)<<40 + 1
			var entries []Entry
			for _, key := range []Key{classic, monday} {
				delete(want[key], player)
				if random.Float64() < share {
					e := randomEntry(random, key, player)
					e.Reached %= 3
					want[key][player], entries = e, append(entries, e)
				}
			}
			rankings.Set(player, entries)
		}
		for key, entries := range want {
			checkBoard(t, rankings, key, entries)
		}
	}
}

// The sizes lie on both sides of a full leaf, and of a full node of leaves.
func TestLoadedLeaderboardsChangeLikeOthers(t *testing.T) {
	random, now := rand.New(rand.NewPCG(8, 9)), time.UnixMicro(1<<49)
	for _, players := range []int{1, fanout, fanout + 1, fanout * fanout, fanout*fanout + 1, 3000} {
		want := map[int64]Entry{}
		loader := NewLoader()
		for player := range int64(players) {
			want[player] = randomEntry(random, classic, player)
			load(loader, want[player])
		}
		rankings := loader.Rankings()
		checkBoard(t, rankings, classic, want)
		rankings.MarkIdle(now)
		for player, e := range want {
			e.Idle = e.Reached <= IdleUpTo(now)
			want[player] = e
		}
		checkBoard(t, rankings, classic, want)
		for _, index := range random.Perm(players) {
			player := int64(index)
			if index%3 == 0 {
				want[player] = randomEntry(random, classic, player)
				rankings.Set(player, []Entry{want[player]})
			} else {
				delete(want, player)
				rankings.Set(player, nil)
			}
		}
		checkBoard(t, rankings, classic, want)
	}
}

func TestPlayersBecomeIdleInTurn(t *testing.T) {
	random, began := rand.New(rand.NewPCG(6, 7)), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	rankings, want := New(), map[int64]Entry{}
	for day := range 90 {
		now := began.AddDate(0, 0, day)
		for range 20 {
			e := randomEntry(random, classic, random.Int64N(500))
			e.Reached = now.UnixMicro()
			want[e.Player] = e
			rankings.Set(e.Player, []Entry{e})
		}
		demoted := false
		for player, e := range want {
			idle := e.Reached <= now.AddDate(0, 0, -30).UnixMicro()
			demoted, e.Idle = demoted || idle && !e.Idle && !e.Guest && e.Games >= 10, idle
			want[player] = e
		}
		if changed := rankings.MarkIdle(now); changed != demoted || rankings.MarkIdle(now) {
			t.Errorf("on day %d, a change is reported as %v, or twice", day, changed)
		}
		checkBoard(t, rankings, classic, want)
	}
}

func TestShrinkingFromOneEnd(t *testing.T) {
	rankings, want := New(), map[int64]Entry{}
	for player := range int64(5000) {
		want[player+1] = Entry{Key: classic, Player: player + 1, Games: 1, Total: 4, Counted: 1, Adjusted: games(4000)}
		rankings.Set(player+1, []Entry{want[player+1]})
	}
	for player := range int64(4990) {
		rankings.Set(player+1, nil)
		delete(want, player+1)
		if player%997 == 0 {
			checkBoard(t, rankings, classic, want)
		}
	}
	checkBoard(t, rankings, classic, want)
	if rankings.byKey[classic].order.children != nil {
		t.Error("ten players still take more than one leaf")
	}
}

func TestConcurrentUse(t *testing.T) {
	rankings := New()
	last := make([]Entry, 8)
	var players sync.WaitGroup
	for index := range last {
		players.Go(func() {
			random := rand.New(rand.NewPCG(3, uint64(index)))
			for range 300 {
				e := randomEntry(random, classic, int64(index+1))
				rankings.Set(e.Player, []Entry{e})
				if row, ok := rankings.Find(classic, e.Player); !ok || row.Games != e.Games {
					t.Errorf("set %+v, found %+v", e, row)
				}
				rankings.Top(classic, 5)
				rankings.Keys()
				rankings.DropDaysBefore(monday.Day)
				last[index] = e
			}
		})
	}
	players.Wait()
	want := map[int64]Entry{}
	for _, e := range last {
		want[e.Player] = e
	}
	checkBoard(t, rankings, classic, want)
}

func randomEntry(random *rand.Rand, key Key, player int64) Entry {
	e := Entry{Key: key, Player: player, Name: "player" + strconv.FormatInt(player, 36)}
	e.Guest, e.Games, e.Reached = random.IntN(10) == 0, 1+random.IntN(60), random.Int64N(1<<50)
	e.Wins, e.Counted = random.IntN(e.Games+1), min(e.Games, 20)
	e.Total = 4*e.Counted + random.IntN(4*e.Counted)
	e.Adjusted, e.Took = games(skill.Thousandths(4000+random.IntN(50))), time.Duration(random.IntN(3))*time.Second
	return e
}

// load gives a player's one entry as the store does, with the name and the guest's mark apart.
func load(loader Loader, e Entry) {
	nameless := e
	nameless.Name, nameless.Guest = "", false
	loader.Add(nameless)
	loader.Complete(e.Player, e.Name, e.Guest)
}

func compareMeans(x, y Entry) int {
	total := func(e Entry) (sum int) {
		for _, adjusted := range e.Adjusted {
			sum += int(adjusted)
		}
		return sum
	}
	return cmp.Compare(total(x)*len(y.Adjusted), total(y)*len(x.Adjusted))
}

func games(adjusted ...skill.Thousandths) []skill.Thousandths { return adjusted }

func checkBoard(t *testing.T, rankings *Rankings, key Key, entries map[int64]Entry) {
	t.Helper()
	provisional := func(e Entry) bool { return key.Day == "" && (e.Guest || e.Games < 10 || e.Idle) }
	sorted := slices.SortedFunc(maps.Values(entries), func(x, y Entry) int {
		order := cmp.Or(cmp.Compare(bit(provisional(x)), bit(provisional(y))), compareMeans(x, y), y.Games-x.Games)
		switch {
		case key.Day == "":
		case x.Wins == 0 || y.Wins == 0:
			order = cmp.Compare(min(y.Wins, 1), min(x.Wins, 1))
		default:
			order = cmp.Or(compareMeans(x, y), cmp.Compare(x.Took, y.Took))
		}
		return cmp.Or(order, cmp.Compare(x.Reached, y.Reached), cmp.Compare(x.Player, y.Player))
	})
	key.Exact = true
	rows, players := rankings.Top(key, math.MaxInt)
	if players != len(sorted) || len(rows) != len(sorted) {
		t.Fatalf("got %d rows of %d players, want %d", len(rows), players, len(sorted))
	}
	for index, e := range sorted {
		want := Row{index + 1, e.Player, e.Name, float64(e.Total) / float64(e.Counted), e.Games, e.Wins, provisional(e),
			skill.Summarize(e.Adjusted)}
		if found, _ := rankings.Find(key, e.Player); rows[index] != want || found != want {
			t.Fatalf("Top has %+v and Find %+v, want %+v", rows[index], found, want)
		}
	}
	if some, _ := rankings.Top(key, 50); !slices.Equal(some, rows[:min(50, len(rows))]) {
		t.Fatalf("the first 50 rows differ from the whole board's: %v", some)
	}
}
