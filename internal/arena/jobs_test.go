package arena

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/tools/problem"
)

func (w *world) awaitJobs() {
	w.Helper()
	w.poll("the jobs", func() bool { return len(must(transaction.Fetch(w.db, (*store.Tx).Jobs))) == 0 })
}

// moveTo goes on in a new store of the same engine, loaded from an export.
func (w *world) moveTo(export string) {
	w.shutDown()
	if w.database.File += ".new"; w.database.Location != "sqlite" {
		w.database.Location = pgtest.Database(w.T)
	}
	s := must(store.Open(w.Context(), w.database))
	w.ok(s.Import(w.Context(), strings.NewReader(export), func(int) {}))
	w.ok(s.Close())
	w.start()
}

func TestAJobThatIsCutShortIsFinished(t *testing.T) {
	void := func(voided bool) func(Admin) error {
		return func(ad Admin) error { return errorOf(ad.Void("cheat", voided)) }
	}
	nothing := func(Admin) error { return nil }
	jobs := map[string]struct {
		before, order func(Admin) error
		board, room   string
	}{
		"void":   {nothing, void(true), "honest ", "[honest]"},
		"unvoid": {void(true), void(false), "cheat honest ", "[cheat honest]"},
		"rename": {nothing, func(ad Admin) error { return errorOf(ad.Rename("cheat", "kim")) }, "kim honest ",
			"[kim honest]"},
		"erase": {nothing, func(ad Admin) error { return errorOf(ad.Erase("cheat")) }, "honest ", "[ honest]"},
	}
	recoveries := map[string]func(w *world, repair func()){
		"by itself":       func(_ *world, repair func()) { repair() },
		"after a restart": func(w *world, repair func()) { w.Close(); repair(); w.restart() },
		"after an import": func(w *world, repair func()) { w.Close(); repair(); w.moveTo(w.export()) },
	}
	for kind, job := range jobs {
		for how, goOn := range recoveries {
			t.Run(kind+" "+how, func(t *testing.T) {
				onEachStore(t, func(w *world) {
					code := must(w.enter("host").OpenChallenge(mild, "0395")).Code
					for misses, name := range []string{"cheat", "honest"} {
						w.playRanked(w.enter(name), 1+misses)
						w.solve(must(w.enter(name).Join(code, "")), misses)
					}
					w.ok(job.before(w.admin()))

					repair := w.refuseWrites("rooms")
					err := job.order(w.admin())
					w.fails(problem.Unavailable, err)
					equal(w, err.Error(), strings.Contains(err.Error(), "will do the rest by itself"), true)
					goOn(w, repair)

					w.awaitJobs()
					w.poll("the board "+job.board, func() bool { return w.namesOn(ranked) == job.board })
					var inRoom []string
					for _, p := range must(w.enter("host").Results(code)).Players {
						inRoom = append(inRoom, p.Name)
					}
					equal(w, "the room", fmt.Sprint(inRoom), job.room)
				})
			})
		}
	}
}

func TestAVoidThatIsCutShortSparesLaterGames(t *testing.T) {
	onEachStore(t, func(w *world) {
		cheat := w.enter("cheat")
		w.playRanked(cheat, 1, 1)
		w.Close() // so that nothing finishes the job yet
		repair := w.refuseWrites("games")
		w.fails(problem.Unavailable, errorOf(w.admin().Void("cheat", true)))
		repair()
		equal(w, "the board in mid-job", w.namesOn(ranked), "")
		w.playRanked(cheat, 5)
		w.clock.Advance(time.Hour)
		w.playRanked(cheat, 3)
		w.ok(w.jobs.FinishAll(w.Context()))
		equal(w, "games voided", strings.Count(w.export(), `"voided":true`), 2)
		equal(w, "games ranked", cheat.Top(ranked, 0).Own.Games, 2)
	})
}

func TestAVoidThatIsOvertakenByAnUnvoidVoidsNothingMore(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.playRanked(w.enter("alice"), 1)
		w.Close()
		repair := w.refuseWrites("games")
		w.fails(problem.Unavailable, errorOf(w.admin().Void("alice", true)))
		repair()
		onSlowNode := must(transaction.Fetch(w.db, (*store.Tx).Jobs))[0]
		must(w.admin().Void("alice", false))
		w.ok(w.jobs.Finish(onSlowNode, ""))
		equal(w, "games voided", strings.Count(w.export(), `"voided":true`), 0)
		equal(w, "the board", w.namesOn(ranked), "alice ")
	})
}

func TestARoomIsWholeOrGone(t *testing.T) {
	onEachStore(t, func(w *world) {
		const pupils = 21
		code := must(w.enter("host").OpenChallenge(mild, "0395")).Code
		for n := range pupils {
			w.solve(must(w.enter(fmt.Sprint("pupil", n)).Join(code, "")), 0)
		}
		pupil, fan := w.enter("pupil0"), must(w.guest("fan").Watch(code))
		w.Close()
		w.ok(w.db.Update(func(t *transaction.Tx) { // and the server dies after the first batch
			w.writer.BeginDeletion(t, code)
			t.DeleteGame(t.RoomGameIDs(code, 2)[1])
		}))
		gone := func() {
			w.Helper()
			w.fails(problem.NotFound, errorOf(pupil.Detail(code)))
			w.fails(problem.NotFound, errorOf(pupil.Join(code, "")))
			w.ok(pupil.read(func(tx *store.Tx, player int64) error {
				equal(w, "rooms and games listed", len(tx.OwnRooms(player, 9))+len(tx.FinishedGames(player, 9)), 0)
				return nil
			}))
		}
		gone()
		solved := 0
		for _, p := range fan.View().Room.Players {
			if p.Outcome == game.Won {
				solved++
			}
		}
		equal(w, "results seen by one who was there", solved, pupils)
		w.ok(w.enter("host").Forget())

		w.moveTo(w.export())
		pupil = w.enter("pupil0")
		gone()
		w.awaitJobs()
		equal(w, "that the room is stored", strings.Contains(w.export(), code), false)
	})
}

func TestOpenDuelsAreBounded(t *testing.T) {
	withLimits(t, Limits{OpenDuels: 2}, func(w *world) {
		s := w.enter("alice")
		for range 2 {
			must(s.Duel(mastermind, "easy")).Close()
		}
		w.fails(problem.Refused, errorOf(s.Duel(mastermind, "easy")))
		w.clock.Advance(time.Hour)
		must(s.Duel(mastermind, "easy")).Close()
	})
}

// failedWrites tells when each write fails.
type failedWrites struct {
	noMeter
	at chan time.Time
}

func (m failedWrites) StoreTook(operation string, _ time.Duration, failed bool) {
	if failed && operation == "write" && len(m.at) < cap(m.at) {
		m.at <- time.Now()
	}
}

func TestPairingBacksOffWhileWritesFail(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.Close()
		w.ok(w.store.Write(func(tx *store.Tx) error { // a wait that was hung up on, and could not be deleted
			player := store.Player{Name: "alice"}
			tx.AddPlayer(&player)
			tx.PutWaiter(store.Waiter{Player: player.ID, Ticket: codes.GameID(), Rules: mild, Node: w.store.Node()})
			return nil
		}))
		db := w.openDatabase()
		defer db.Close()
		must(db.Exec(`CREATE TABLE held (player BIGINT REFERENCES waiters (player))`))
		must(db.Exec(`INSERT INTO held SELECT player FROM waiters`))

		failures := failedWrites{at: make(chan time.Time, 9)}
		w.Arena = must(Open(w.Context(), Config{Store: w.store, Meter: failures}))
		first, _, third := <-failures.at, <-failures.at, <-failures.at
		if took := third.Sub(first); took < time.Second {
			w.Errorf("three tries within %v", took)
		}
		must(db.Exec(`DROP TABLE held`))
		w.poll("the wait to be cleared",
			func() bool { return len(must(transaction.Fetch(w.db, (*store.Tx).Waiters))) == 0 })
	})
}
