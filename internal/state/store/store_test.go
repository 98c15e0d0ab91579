package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

var errRefused = errors.New("refused")

// failures are the ways in which a write ends badly after it has written.
var failures = map[string]func(*Tx) error{
	"refused":      func(*Tx) error { return errRefused },
	"panic in a t": func(*Tx) error { panic("a bug") },
	"no_such_table": func(tx *Tx) error {
		tx.exec(`DELETE FROM no_such_table`)
		addPlayer(tx, "afterwards")
		return nil // the caller saw nothing amiss
	},
}

func TestFailedWriteLeavesAndAnnouncesNothing(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		heard := follow(s)
		for want, fail := range failures {
			wantError(t, s.Write(func(tx *Tx) error {
				addPlayer(tx, "doomed")
				tx.Announce(Change{Topic: Say, Subject: "doomed"})
				return fail(tx)
			}), want)
			wantError(t, s.Read(fail), want)
		}
		write(t, s, func(tx *Tx) {
			addPlayer(tx, "kept")
			tx.Announce(Change{Topic: Say, Subject: "kept"})
		})
		wantPlayers(t, s, "kept")
		if said := heard.said(); !slices.Equal(said, []string{"kept"}) {
			t.Errorf("when Write returned the follower had heard %q", said)
		}
	})
}

func TestFailuresInASharedCommitSpareTheOthers(t *testing.T) {
	onEach(t, []string{"memory", "sqlite"}, func(t *testing.T, config Config) {
		s := open(t, config)
		var batch []*job
		add := func(name string, then func(*Tx) error) *job {
			j := &job{ctx: t.Context(), fn: func(tx *Tx) error { addPlayer(tx, name); return then(tx) }}
			batch = append(batch, j)
			return j
		}
		succeed := func(*Tx) error { return nil }
		first := add("first", succeed)
		wants := map[*job]string{add("FIRST", succeed): "UNIQUE"}
		for want, fail := range failures {
			wants[add("doomed", fail)] = want
		}
		late := add("late", succeed)
		late.expires, wants[late] = time.Now().Add(-time.Second), errOverloaded.Error()
		last := add("last", succeed)

		must(t, errors.Join(s.engine.(*sqlite).commit(batch), first.err, last.err))
		for j, want := range wants {
			wantError(t, j.err, want)
		}
		wantPlayers(t, s, "first", "last")
	})
}

func TestFullDatabaseFailsOnlyWritesThatItUndid(t *testing.T) {
	s := open(t, newConfig(t, "sqlite"))
	write(t, s, func(tx *Tx) { tx.exec(`PRAGMA max_page_count = 1`) }) // raised to the present size
	var acknowledged, failed atomic.Int64
	together(20, func(writer int) {
		for i := range 20 {
			if s.Write(func(tx *Tx) error { addPlayer(tx, fmt.Sprint("player", writer, "-", i)); return nil }) == nil {
				acknowledged.Add(1)
			} else {
				failed.Add(1)
			}
		}
	})
	write(t, s, func(tx *Tx) { tx.exec(`PRAGMA max_page_count = 100000`); addPlayer(tx, "recovered") })
	stored := read(t, s, func(tx *Tx) []int64 { return all[int64](tx, `SELECT count(*) - 1 FROM players`) })[0]
	if stored != acknowledged.Load() || failed.Load() == 0 {
		t.Errorf("%d writes were acknowledged and %d failed; %d are stored", acknowledged.Load(), failed.Load(), stored)
	}
}

func together(n int, fn func(i int)) {
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { fn(i) })
	}
	group.Wait()
}

func TestWritesToOnePlayerTakeTurns(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		const writers = 30
		s, rules := open(t, config), game.Default(game.Mild)
		var id int64
		write(t, s, func(tx *Tx) { id = addPlayer(tx, "alice") })
		together(writers, func(int) {
			err := s.Write(func(tx *Tx) error {
				tx.Player(id)
				last, _ := tx.Standing(id, rules, false, "")
				tx.PutStanding(Standing{Player: id, Rules: rules, Games: last.Games + 1})
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
		if got := read(t, s, func(tx *Tx) []Standing { return tx.Standings(id) })[0].Games; got != writers {
			t.Errorf("%d of %d updates survived", got, writers)
		}
	})
}

// meeting makes two transactions overlap, on their first run.
type meeting struct{ arrived sync.WaitGroup }

func newMeeting() *meeting {
	m := &meeting{}
	m.arrived.Add(2)
	return m
}

func (m *meeting) attend() func() {
	return sync.OnceFunc(func() { m.arrived.Done(); m.arrived.Wait() })
}

func TestLoserOfARaceForANameSeesTheWinner(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s, both := open(t, config), newMeeting()
		var results [2]error
		together(2, func(i int) {
			meet := both.attend()
			results[i] = s.Write(func(tx *Tx) error {
				if tx.NameTaken("ALICE", 0) {
					return errRefused
				}
				if s.Shared() { // SQLite's writes never overlap
					meet()
				}
				addPlayer(tx, "alice")
				return nil
			})
		})
		if results != [2]error{nil, errRefused} && results != [2]error{errRefused, nil} {
			t.Errorf("want one winner and one refusal, got %v", results)
		}
		wantPlayers(t, s, "alice")
	})
}

func TestDeadlockIsTriedAgain(t *testing.T) {
	config := newConfig(t, "postgres")
	config.Location += "&deadlock_timeout=20ms"
	s, both := open(t, config), newMeeting()
	var ids [2]int64
	write(t, s, func(tx *Tx) { ids = [2]int64{addPlayer(tx, "alice"), addPlayer(tx, "bob")} })
	var runs atomic.Int64
	together(2, func(i int) {
		meet := both.attend()
		err := s.Write(func(tx *Tx) error {
			runs.Add(1)
			tx.Player(ids[i])
			meet()
			tx.Player(ids[1-i])
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
	if runs.Load() < 3 {
		t.Errorf("%d runs: there was no deadlock", runs.Load())
	}
}

func TestSchemaRefusesASecondMoveGameOrTry(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		must(t, load(t, s, sample(t)))
		for name, cheat := range map[string]func(*Tx, Game, Game){
			"turn":        func(tx *Tx, solo, _ Game) { tx.AddMove(solo) },
			"ranked game": func(tx *Tx, solo, _ Game) { solo.ID = "other"; tx.AddGame(solo) },
			"daily":       func(tx *Tx, _, daily Game) { daily.ID, daily.Bot = "other", true; tx.AddGame(daily) },
		} {
			err := s.Write(func(tx *Tx) error {
				solo, _ := tx.Game("s00000000002")
				daily, _ := tx.Game("d00000000000")
				cheat(tx, solo, daily)
				return nil
			})
			if err == nil {
				t.Errorf("a second %s was stored", name)
			}
		}
		if dump(t, s) != sample(t) {
			t.Error("a refused write changed the store")
		}
	})
}

func TestLongestGameComesBackAsStored(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		g := Game{
			ID: "000000000000", Kind: "solo", Rules: game.Rules{Variant: game.Mild, Length: 12, Symbols: 10,
				Limit: game.MaxLimit},
			Secret: "000000000395", Ranked: true, Bot: true, Outcome: game.Playing, StartedAt: s.Now(),
		}
		write(t, s, func(tx *Tx) {
			g.Player = addPlayer(tx, "alice")
			tx.AddGame(g)
			for turn := range game.MaxLimit {
				g.Guesses = append(g.Guesses, fmt.Sprintf("%012d", 99-turn))
				tx.AddMove(g)
			}
			g.Outcome, g.Claim, g.PlayedAt = game.Lost, 3, tx.Now()
			g.StoredAdjusted = skill.Adjusted(g.Rules, g.Rows())
			tx.UpdateGame(g)
		})
		if got := read(t, s, func(tx *Tx) []Game { return tx.FinishedGames(g.Player, 5) }); !reflect.DeepEqual(got,
			[]Game{g}) {
			t.Errorf("got  %+v\nwant %+v", got, g)
		}
		must(t, load(t, open(t, Config{Location: "memory"}), dump(t, s)))
	})
}

func TestErasingAPlayerTakesAllTheirRows(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		must(t, load(t, s, sample(t)))
		write(t, s, func(tx *Tx) { tx.DeletePlayer(7); tx.DeletePlayer(70); tx.DeletePlayer(largestID) })
		for _, table := range []string{"players", "player_keys", "games", "moves", "standings", "entrants", "pupils",
			"teachers"} {
			if read(t, s, func(tx *Tx) bool { return tx.exists(`SELECT 1 FROM ` + table) }) {
				t.Errorf("%s still has rows", table)
			}
		}
	})
}

func TestSnapshotIgnoresLaterWrites(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		must(t, s.Snapshot(context.Background(), func(tx *Tx) error {
			before := tx.NameTaken("alice", 0)
			write(t, s, func(tx *Tx) { addPlayer(tx, "alice") })
			if before || tx.NameTaken("alice", 0) {
				t.Error("the snapshot saw a later write")
			}
			return nil
		}))
		wantPlayers(t, s, "alice")
	})
}

func TestClosedStoreRefusesWork(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		must(t, errors.Join(s.Ping(), s.Close()))
		wantError(t, s.Ping(), "closed")
		wantError(t, s.Write(func(*Tx) error { return nil }), "closed")
	})
}
