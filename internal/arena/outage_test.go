package arena

import (
	"database/sql"
	"sync"
	"testing"
	"time"

	"codebreaker/internal/state/outage"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// openDatabase connects beside the store.
func (w *world) openDatabase() *sql.DB {
	driver, source := "sqlite", w.database.File+"?_pragma=busy_timeout(60000)"
	if w.store.Shared() {
		driver, source = "pgx", w.database.Location
	}
	return must(sql.Open(driver, source))
}

// refuseWrites has the database fail every write to these tables, and go on answering reads.
func (w *world) refuseWrites(tables ...string) (repair func()) {
	db := w.openDatabase()
	var undo []string
	for _, table := range tables {
		if w.store.Shared() {
			must(db.Exec(`ALTER TABLE ` + table + ` ADD CONSTRAINT broken CHECK (FALSE) NOT VALID`))
			undo = append(undo, `ALTER TABLE `+table+` DROP CONSTRAINT broken`)
			continue
		}
		for _, event := range []string{"INSERT", "UPDATE"} {
			must(db.Exec(`CREATE TRIGGER ` + table + event + ` BEFORE ` + event + ` ON ` + table +
				` BEGIN SELECT RAISE(ABORT, 'broken'); END`))
			undo = append(undo, `DROP TRIGGER `+table+event)
		}
	}
	return func() {
		for _, statement := range undo {
			must(db.Exec(statement))
		}
		w.ok(db.Close())
	}
}

// poll waits for a condition that nothing announces.
func (w *world) poll(what string, done func() bool) {
	w.Helper()
	for tick, backstop := time.Tick(10*time.Millisecond), time.After(30*time.Second); !done(); {
		select {
		case <-tick:
		case <-backstop:
			w.Errorf("gave up waiting for %s", what)
			return
		}
	}
}

// hideTable has every query of a table fail.
func (w *world) hideTable(table string) (repair func()) {
	db := w.openDatabase()
	must(db.Exec(`ALTER TABLE ` + table + ` RENAME TO hidden`))
	return func() {
		must(db.Exec(`ALTER TABLE hidden RENAME TO ` + table))
		w.ok(db.Close())
	}
}

// raceOfTwo starts a round of a minute, and lets 20 seconds pass.
func (w *world) raceOfTwo() (ann, ben *Seat) {
	ann = must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mild, RoundTime: time.Minute}))
	ben = must(w.enter("ben").Join(ann.room.code, ""))
	w.ok(ann.Start())
	w.clock.Advance(20 * time.Second)
	ann.Acknowledge(ann.View())
	w.ok(ann.Guess(miss(ann.secret())))
	return ann, ben
}

func TestAnOutageIsGivenBackToWhoeverLooksFirst(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.shareRaceSecrets()
		challenge := must(w.enter("cat").OpenChallenge(mild, ""))
		ann, ben := w.raceOfTwo()
		w.solve(ben, 0)

		repair := w.refuseWrites("rooms", "write_checks")
		w.fails(problem.Unavailable, ann.Guess(miss(ann.secret())))
		w.clock.Advance(time.Hour)
		w.fails(problem.Unavailable, errorOf(ben.session.Review(w.Context(), ""))) // which would show the secret
		repair()

		room := must(w.enter("dan").Results(ann.room.code))
		equal(w, "the phase", room.Phase, rooms.Running)
		equal(w, "the time left", room.Deadline.Sub(w.store.Now()), 40*time.Second)
		w.fails(problem.Refused, errorOf(ben.session.Review(w.Context(), "")))
		equal(w, "a challenge's deadline", must(ann.session.Results(challenge.Code)).Deadline, challenge.Deadline)

		w.clock.Advance(40 * time.Second)
		w.awaitPhase(ann, rooms.Finished, 1)
	})
}

func TestNodesThatRecoverTogetherGiveTheTimeBackOnce(t *testing.T) {
	onEachStore(t, func(w *world) {
		if !w.store.Shared() {
			w.Skip("SQLite has one node")
		}
		nodes := []*Arena{w.Arena}
		for range 2 {
			other := &world{T: w.T, clock: w.clock, database: w.database}
			other.start()
			defer other.shutDown()
			nodes = append(nodes, other.Arena)
		}
		ann, _ := w.raceOfTwo()
		for range 5 {
			w.outages.Check()
			repair := w.refuseWrites("rooms", "write_checks")
			for _, node := range nodes {
				w.fails(problem.Unavailable, node.applyDue(ann.room.code))
			}
			w.clock.Advance(time.Hour)
			repair()
			var together sync.WaitGroup
			for _, node := range nodes {
				together.Go(node.outages.Check)
			}
			together.Wait()
			equal(w, "the time left", must(ann.session.Results(ann.room.code)).Deadline.Sub(w.store.Now()),
				40*time.Second)
		}
	})
}

func TestRequestsThatFailWhileOthersWorkGainNoTime(t *testing.T) {
	onEachStore(t, func(w *world) {
		ann, _ := w.raceOfTwo()
		deadline := ann.View().Room.Deadline
		defer w.refuseWrites("moves")()
		for range 10 {
			w.fails(problem.Unavailable, ann.Guess(miss(ann.secret())))
			w.clock.Advance(outage.CheckEvery)
			w.outages.Check()
		}
		equal(w, "the deadline", must(ann.session.Results(ann.room.code)).Deadline, deadline)
	})
}

func TestAStopIsGivenBack(t *testing.T) {
	onEachStore(t, func(w *world) {
		challenge := must(w.enter("cat").OpenChallenge(mild, ""))
		ann, _ := w.raceOfTwo()
		for range 2 {
			w.shutDown()
			w.clock.Advance(30 * time.Hour)
			w.start()
			room := must(w.enter("dan").Results(ann.room.code))
			equal(w, "the phase", room.Phase, rooms.Running)
			equal(w, "the time left", room.Deadline.Sub(w.store.Now()), 40*time.Second)
		}
		equal(w, "a challenge's deadline", must(w.enter("cat").Results(challenge.Code)).Deadline, challenge.Deadline)
	})
}

func TestANodeThatStartsBesideAnotherGivesNoTime(t *testing.T) {
	onEachStore(t, func(w *world) {
		if !w.store.Shared() {
			w.Skip("SQLite has one node")
		}
		w.Close() // so that the round has had no check yet
		ann := must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mild, RoundTime: time.Minute}))
		w.ok(ann.Start())
		deadline := ann.View().Room.Deadline
		for range 3 {
			w.clock.Advance(outage.CheckEvery)
			other := &world{T: w.T, clock: w.clock, database: w.database}
			other.start()
			equal(w, "the deadline", must(other.enter("dan").Results(ann.room.code)).Deadline, deadline)
			other.shutDown()
		}
	})
}

func TestAServerWithNoRoundOnChecksNoWrites(t *testing.T) {
	onEachStore(t, func(w *world) {
		lastCheck := func() (last time.Time) {
			w.outages.Check()
			w.ok(w.db.Read(func(tx *store.Tx) error { last = tx.LastWriteCheck(); return nil }))
			return last
		}
		must(w.enter("cat").OpenChallenge(mild, ""))
		equal(w, "checked beside a challenge", lastCheck().IsZero(), true)
		_, ben := w.raceOfTwo()
		w.solve(ben, 0)
		w.restart() // so that nobody is there to end the round
		w.clock.Advance(time.Minute)
		overdue := w.store.Now()
		equal(w, "the check after the deadline", lastCheck(), overdue)
		w.clock.Advance(time.Hour)
		w.sweep()
		equal(w, "the check an hour on", lastCheck(), overdue)
		equal(w, "the secret in a review", must(w.enter("ben").Review(w.Context(), "")).Game.Secret, ben.secret())
	})
}

func TestAnIdleServerDoesNotLookForRounds(t *testing.T) {
	onEachStore(t, func(w *world) {
		looks := func() bool {
			showTable := w.hideTable("write_checks")
			w.outages.Check()
			showTable()
			failed := w.outages.Suspected()
			if failed {
				w.outages.Check() // a write that succeeds clears the failure
			}
			return failed
		}
		w.Close() // so that the only checks are the test's
		w.outages.Check()
		equal(w, "it looks while idle", looks(), false)
		w.playRanked(w.enter("cat"), 3)
		equal(w, "it looks after a solo game", looks(), false)

		ann, ben := w.raceOfTwo()
		for range 2 {
			w.outages.Check()
			equal(w, "it looks in mid-round", looks(), true)
		}
		w.solve(ben, 0)
		w.ok(ann.Quit())
		w.poll("the looks to stop after the round", func() bool { // PostgreSQL's echo of the end is news too
			w.outages.Check()
			return !looks()
		})
	})
}

func TestAnIdleNodeChecksWritesForAnothersRound(t *testing.T) {
	onEachStore(t, func(w *world) {
		if !w.store.Shared() {
			w.Skip("SQLite has one node")
		}
		idle := &world{T: w.T, clock: w.clock, database: w.database}
		idle.start()
		defer idle.shutDown()
		idle.outages.Check()
		w.Close() // so that it writes no check of its own
		w.raceOfTwo()
		w.poll("the idle node's check", func() bool {
			idle.outages.Check()
			return must(transaction.Fetch(w.Arena.db, (*store.Tx).LastWriteCheck)).Equal(w.store.Now())
		})
	})
}

func TestANodeThatNeverHeardOfARoundGivesItAnOutageBack(t *testing.T) {
	onEachStore(t, func(w *world) {
		if !w.store.Shared() {
			w.Skip("SQLite has one node")
		}
		code := must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mild, RoundTime: time.Minute})).room.code
		w.restart()
		w.Close()
		w.outages.Check()
		w.ok(w.db.Update(func(t *transaction.Tx) { // as another node would, but with no news
			t.AddRound(store.Round{Room: code, Number: 1, Secret: "1234", StartedAt: t.Now(),
				Deadline: t.Now().Add(time.Minute)})
		}))

		repair := w.hideTable("changes")
		w.poll("the loss of touch to be noticed", w.outages.Suspected)
		w.clock.Advance(time.Hour)
		repair()
		room := must(w.enter("ben").Results(code))
		equal(w, "the phase", room.Phase, rooms.Running)
		equal(w, "the time left", room.Deadline.Sub(w.store.Now()), time.Minute)
	})
}

func TestAWriterThatHangsIsAnOutage(t *testing.T) {
	onEachStore(t, func(w *world) {
		if w.store.Shared() {
			w.Skip("one of PostgreSQL's writes does not hold up the others")
		}
		ann, _ := w.raceOfTwo()
		began, release := make(chan struct{}), make(chan struct{})
		var writes sync.WaitGroup
		writes.Go(func() {
			w.ok(w.db.Write(func(*transaction.Tx) error {
				close(began)
				<-release
				return nil
			}))
		})
		<-began
		writes.Go(w.outages.Check)
		w.poll("the hang to be noticed", w.outages.Suspected)
		w.clock.Advance(time.Hour)
		close(release)
		writes.Wait()
		equal(w, "the time left", must(ann.session.Results(ann.room.code)).Deadline.Sub(w.store.Now()), 40*time.Second)
	})
}
