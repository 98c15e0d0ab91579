package arena

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

func TestTheSweepDropsALargeOldBoardInBatches(t *testing.T) {
	onEachStore(t, func(w *world) {
		const players = 450
		w.ok(w.store.Write(func(tx *store.Tx) error {
			for n := range players {
				player := store.Player{Name: fmt.Sprint("p", n)}
				tx.AddPlayer(&player)
				tx.PutStanding(store.Standing{Player: player.ID, Rules: mild, Day: "2030-01-01", Games: 1,
					Recent: []int{3}})
			}
			return nil
		}))
		left := func() int { return strings.Count(w.export(), `"type":"standing"`) }
		w.ok(w.db.Update(func(t *transaction.Tx) { t.PruneDailies("2030-01-02") }))
		equal(w, "rows after one batch", left(), players-200)
		w.sweep()
		equal(w, "rows after the sweep", left(), 0)
	})
}
