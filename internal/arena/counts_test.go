package arena

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// addGames stores games won at once, as another node would, three to an instant.
func (w *world) addGames(player int64, prefix string, games int, from time.Time) {
	w.ok(w.store.Write(func(tx *store.Tx) error {
		for i := range games {
			at := from.Add(time.Duration(i/3) * time.Microsecond)
			tx.AddGame(store.Game{
				ID: fmt.Sprint(prefix, i), Player: player, Kind: kinds.Solo, Rules: mastermind, Secret: "1111",
				Guesses: []string{"1111"}, Outcome: game.Won, StartedAt: at, PlayedAt: at,
			})
		}
		return nil
	}))
}

func TestStatsFollowWhateverAnotherNodeWrites(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.playRanked(alice, 1)
		id := alice.playerID()
		want := func(when string, games, voided int) {
			w.Helper()
			for range 2 {
				stats := must(alice.Stats(""))
				equal(w, "games and voided games "+when, [2]int{stats.Tally.Games, stats.VoidedGames},
					[2]int{games, voided})
			}
		}

		const old = 2050
		w.addGames(id, "old", old, noon.Add(-time.Hour))
		want("after an import", old+1, 0)

		w.addGames(id, "late", 2, noon.Add(-5*time.Second))
		want("after a slow commit", old+3, 0)
		w.clock.Advance(time.Hour)
		want("once all have settled", old+3, 0)

		must(w.admin().Void("alice", true))
		w.playRanked(alice, 2)
		w.clock.Advance(time.Hour)
		want("after a void", 1, old+3)
		must(w.admin().Void("alice", true))
		want("after another", 0, old+4)

		w.ok(alice.Forget())
		w.ok(w.jobs.FinishAll(w.Context()))
		equal(w, "counts after erasure", len(must(transaction.Fetch(w.db, func(tx *store.Tx) []store.ResultCount {
			return tx.ResultCounts(id, kinds.Solo)
		}))), 0)
	})
}
