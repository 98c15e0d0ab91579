package store

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

// listener collects what a store's follower hears.
type listener struct {
	mu      sync.Mutex
	changes []Change
}

func follow(s *Store) *listener {
	l := &listener{}
	s.Follow(func(changes []Change) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.changes = append(l.changes, changes...)
	})
	return l
}

func (l *listener) heard() []Change {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.changes)
}

func (l *listener) said() (subjects []string) {
	for _, c := range l.heard() {
		if c.Topic == Say && !c.Echo {
			subjects = append(subjects, c.Subject)
		}
	}
	return subjects
}

func (l *listener) await(t *testing.T, want Change) {
	t.Helper()
	poll.Until(t, "news of "+string(want.Topic)+" "+want.Subject,
		func() bool { return slices.Contains(l.heard(), want) })
}

func saying(subject string) Change { return Change{Topic: Say, Subject: subject} }

func TestChangesReachOtherNodesAndEchoToTheirOwn(t *testing.T) {
	config := newConfig(t, "postgres")
	here, there := open(t, config), open(t, config)
	own, other := follow(here), follow(there)
	change := Change{Topic: GameClaimed, Player: largestID, Subject: "game", Version: 3}
	write(t, here, func(tx *Tx) { tx.Announce(change) })
	other.await(t, change)
	own.await(t, change)
	change.Echo = true
	own.await(t, change)
}

// These transactions bypass the store, so that nothing sends a NOTIFY.
func TestFeedFindsLateCommitsOnceWithoutNotifications(t *testing.T) {
	config := newConfig(t, "postgres")
	s, db := open(t, config), direct(t, config)
	heard := follow(s)
	begin := func(subject string) (commit, rollback func() error) {
		tx, err := db.Begin()
		must(t, err)
		_, err = tx.Exec(`INSERT INTO changes VALUES (pg_current_xact_id()::text::bigint, 'other', 'say', 0, $1, 0, 0)`,
			subject)
		must(t, err)
		return tx.Commit, tx.Rollback
	}
	commitFirst, _ := begin("began first")
	_, abandon := begin("abandoned")
	commitSecond, _ := begin("began second")

	must(t, commitSecond())
	heard.await(t, saying("began second"))
	must(t, abandon())
	must(t, commitFirst())
	heard.await(t, saying("began first"))
	commitLast, _ := begin("last")
	must(t, commitLast())
	heard.await(t, saying("last"))
	if said, want := heard.said(), []string{"began second", "began first", "last"}; !slices.Equal(said, want) {
		t.Errorf("heard %q, want %q", said, want)
	}
}

func TestFeedDeliversEachOfManyChangesOnce(t *testing.T) {
	config := newConfig(t, "postgres")
	here, heard := open(t, config), follow(open(t, config))
	const writers, each = 8, 25
	together(writers, func(writer int) {
		for i := range int64(each) {
			change := Change{Topic: Kick, Player: int64(writer), Version: i}
			if err := here.Write(func(tx *Tx) error { tx.Announce(change); return nil }); err != nil {
				t.Error(err)
			}
		}
	})
	write(t, here, func(tx *Tx) { tx.Announce(saying("done")) })
	heard.await(t, saying("done"))
	kicks, distinct := 0, map[Change]bool{}
	for _, change := range heard.heard() {
		if change.Topic == Kick {
			kicks++
			distinct[change] = true
		}
	}
	if kicks != writers*each || len(distinct) != kicks {
		t.Errorf("heard %d changes, %d of them distinct; want %d", kicks, len(distinct), writers*each)
	}
}

func TestNodeRereadsEverythingAfterADatabaseCrash(t *testing.T) {
	server := pgtest.New(t)
	s := open(t, Config{Location: server.Database(t)})
	heard := follow(s)
	write(t, s, func(tx *Tx) { addPlayer(tx, "before") })

	server.Stop(t, "immediate")
	if s.Ping() == nil || s.Write(func(tx *Tx) error { addPlayer(tx, "during"); return nil }) == nil {
		t.Error("the store worked without its database")
	}
	server.Start(t)
	heard.await(t, Change{Topic: AnythingChanged})
	poll.Until(t, "a write",
		func() bool { return s.Write(func(tx *Tx) error { addPlayer(tx, "after"); return nil }) == nil })
	wantPlayers(t, s, "after", "before")
}

func TestRunningNodeHearsOfAnImport(t *testing.T) {
	config := newConfig(t, "postgres")
	heard := follow(open(t, config))
	must(t, load(t, open(t, config), sample(t)))
	heard.await(t, Change{Topic: AnythingChanged})
}

func TestANodeWithNoFreeConnectionStillHearsTheOthers(t *testing.T) {
	config := newConfig(t, "postgres")
	busy, other := open(t, config), open(t, config)
	heard := follow(busy)
	for range postgresConnections {
		conn, err := busy.engine.(*postgres).db.Conn(t.Context())
		must(t, err)
		defer conn.Close()
	}
	write(t, other, func(tx *Tx) { tx.Announce(saying("hello")) })
	heard.await(t, saying("hello"))
}

func TestADeadNodeIsLeftOutAndThenForgotten(t *testing.T) {
	config, clock := newConfig(t, "postgres"), clockwork.NewFakeClock()
	config.Clock = clock
	s := open(t, config)
	write(t, s, func(tx *Tx) {
		tx.Heartbeat(Node{ID: "dead", Online: 1})
		tx.PutConnection(Connection{Node: "dead", ID: 1, Name: "alice", Since: tx.Now()})
		tx.Announce(saying("goodbye"))
	})
	for _, step := range []struct {
		after          time.Duration
		listed, stored int
	}{{nodeTimeout - time.Second, 2, 3}, {2 * time.Second, 0, 3}, {changesKept, 0, 0}} {
		clock.Advance(step.after)
		write(t, s, (*Tx).PruneNodes)
		listed := read(t, s, func(tx *Tx) int { return len(tx.OtherNodes("")) + len(tx.OtherConnections("")) })
		stored := read(t, s, func(tx *Tx) int {
			return len(all[int](tx,
				`SELECT 1 FROM nodes UNION ALL SELECT 1 FROM connections UNION ALL SELECT 1 FROM changes`))
		})
		if listed != step.listed || stored != step.stored {
			t.Errorf("%s later, %d rows are listed and %d stored; want %d and %d", step.after, listed, stored,
				step.listed, step.stored)
		}
	}
}
