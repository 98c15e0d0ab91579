package admin

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// Erasure is what an admin's erase takes, or would take.
type Erasure struct {
	Names           []string
	store.Footprint // of them all
	Done            bool
}

// Erase erases the named player or, with "", the guests stored within a time.
// Unless confirmed it only says what would go.
func (c Commands) Erase(name string, within time.Duration, confirmed bool) (erasure Erasure, err error) {
	var found []store.Footprint
	err = c.node.DB.Read(func(tx *store.Tx) error {
		if name == "" {
			found = tx.NewGuestFootprints(tx.Now().Add(-within))
			return nil
		}
		player, err := arena.PlayerNamed(tx, name)
		found = tx.Footprints(player.ID)
		return err
	})
	for _, f := range found {
		erasure.Names = append(erasure.Names, f.Name)
		erasure.Keys, erasure.Games, erasure.Seats = erasure.Keys+f.Keys, erasure.Games+f.Games, erasure.Seats+f.Seats
		erasure.RoomGames, erasure.OpenRooms = erasure.RoomGames+f.RoomGames, erasure.OpenRooms+f.OpenRooms
	}
	target := fmt.Sprintf("%d guests of the last %v", len(found), within)
	if name != "" {
		target = strings.Join(erasure.Names, " ") // not what was typed, which may be a pupil's name
	}
	if err != nil || !confirmed {
		return erasure, c.core.Audit("erase (preview)", target, err)
	}
	erased, err := c.eraseListed(found, name == "")
	if name == "" {
		for _, guest := range erased {
			_ = c.core.Audit("erase", guest, err) // a line each, since there may be thousands
		}
	}
	erasure.Done = err == nil
	return erasure, c.core.Audit("erase", target, err)
}

// eraseListed returns the names of those whom it erased. With guestsOnly, it spares
// whoever has linked a key since being listed.
func (c Commands) eraseListed(listed []store.Footprint, guestsOnly bool) (erased []string, err error) {
	begun := map[int64]store.Job{}
	begin := func(t *transaction.Tx, f store.Footprint) int {
		delete(begun, f.Player)
		if player, stored := t.Player(f.Player); stored && (!guestsOnly || player.Guest) {
			begun[f.Player] = arena.BeginErasure(t, f.Player)
		}
		return 1
	}
	reached, err := jobs.InBatches(c.node.Jobs.Context(), c.node.DB, listed, begin)
	if err != nil && reached > 0 {
		c.node.Jobs.Wake()
		err = problem.New(problem.Unavailable,
			"the server was cut short after %d of %d guests; run it again for the others", reached, len(listed))
	}
	for _, f := range listed[:reached] {
		job, found := begun[f.Player]
		if !found {
			continue
		}
		erased = append(erased, f.Name)
		if err == nil {
			err = c.node.Jobs.FinishErasure(job)
		}
	}
	return erased, err
}
