package arena

import (
	"database/sql"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

func TestRetentionFreesSpaceForReuse(t *testing.T) {
	onEachStore(t, func(w *world) {
		if w.database.Location != "sqlite" {
			w.Skip("PostgreSQL's autovacuum does this in its own time")
		}
		db := must(sql.Open("sqlite", w.database.File))
		defer func() { w.ok(db.Close()) }()
		pages := func() (count int) {
			w.ok(db.QueryRow(`PRAGMA page_count`).Scan(&count))
			return count
		}
		s := w.enter("quitter")
		w.playRanked(s, 2)
		id := s.playerID()
		w.restart() // nothing is taken from a player who is connected
		abandon := func() {
			w.ok(w.db.Write(func(t *transaction.Tx) error {
				for range 1000 {
					t.AddGame(store.Game{ID: codes.GameID(), Player: id, Kind: kinds.Solo, Rules: mild, Secret: "0395",
						Outcome: game.Playing, StartedAt: t.Now(), PlayedAt: t.Now()})
				}
				return nil
			}))
		}
		empty := pages()
		abandon()
		full := pages()
		w.clock.Advance(2 * day)
		w.ok(w.jobs.Prune(w.Context(), day))
		abandon()
		if first, second := full-empty, pages()-full; second*4 >= first {
			w.Fatalf("the first games took %d pages, and as many after pruning took %d more", first, second)
		}
	})
}
