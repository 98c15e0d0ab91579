package arena

import (
	"database/sql"
	"testing"

	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/testing/poll"
	"codebreaker/internal/tools/problem"
)

func TestABugInATransactionIsNoOutage(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.fails(problem.Internal, w.db.Write(func(*transaction.Tx) error { panic("a bug") }))
		w.fails(problem.Internal, w.db.Read(func(*store.Tx) error { panic("a bug") }))
		w.playRanked(w.enter("alice"), 1)
	})
}

func TestGamesEndWhileAllBoardsAreLoaded(t *testing.T) {
	onEachStore(t, func(w *world) {
		if !w.store.Shared() {
			w.Skip("a lone node loads its boards only as it starts")
		}
		w.playRanked(w.enter("alice"), 2)
		db := must(sql.Open("pgx", w.database.Location))
		defer db.Close()
		// Only a snapshot has this isolation, so only it waits at the gate.
		must(db.Exec(`CREATE FUNCTION gate() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
				IF current_setting('transaction_isolation') = 'repeatable read'
				THEN PERFORM pg_advisory_xact_lock(1); END IF;
				RETURN true;
			END $$;
			ALTER TABLE standings RENAME TO gated;
			CREATE VIEW standings AS SELECT * FROM gated WHERE gate()`))
		gate := must(db.Begin())
		defer gate.Rollback() //nolint:errcheck // does nothing after a commit
		must(gate.Exec(`SELECT pg_advisory_xact_lock(1)`))

		w.store.Follow(func(changes []store.Change) { // an echo would mend a lost standing
			if !changes[0].Echo {
				w.onChanges(changes)
			}
		})
		loaded := make(chan error, 1)
		go func() { loaded <- w.leaderboards.Reload(w.Context()) }()
		poll.Until(w, "the reload to wait for the lock", func() (waiting bool) {
			w.ok(db.QueryRow(`SELECT count(*) > 0 FROM pg_stat_activity
				WHERE datname = current_database() AND wait_event = 'advisory'`).Scan(&waiting))
			return waiting
		})
		w.playRanked(w.enter("bob"), 1)
		equal(w, "the board meanwhile", w.namesOn(leaderboard.Key{Rules: mastermind}), "bob alice ")
		w.ok(gate.Commit())
		w.ok(<-loaded)
		equal(w, "the new board", w.namesOn(leaderboard.Key{Rules: mastermind}), "bob alice ")
	})
}
