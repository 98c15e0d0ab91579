package arena

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

func (ad Admin) player(name string) (player store.Player, err error) {
	err = ad.session.arena.db.Read(func(tx *store.Tx) (err error) {
		player, err = PlayerNamed(tx, name)
		return err
	})
	return player, err
}

// Profile is a player as an admin sees one.
type Profile struct {
	Name      string
	Guest     bool
	CreatedAt time.Time
	Keys      []Key
	Rooms     []rooms.Listing // the latest
	Games     []views.Game    // the latest finished ones
}

// Show reads a player's profile.
func (ad Admin) Show(name string) (profile Profile, err error) {
	const latest = 20
	player, err := ad.player(name)
	if err == nil {
		err = ad.session.arena.endOverdueGames(player.ID)
		profile.Name, profile.Guest = player.Name, player.Guest
	}
	if err == nil {
		err = ad.session.readRounds(func(tx *store.Tx, _ int64) error {
			profile.CreatedAt, profile.Keys = player.CreatedAt, nil
			for _, key := range tx.Keys(player.ID) {
				profile.Keys = append(profile.Keys, Key{Fingerprint: key.Fingerprint, AddedAt: key.AddedAt})
			}
			profile.Rooms = rooms.Listings(tx, tx.OwnRooms(player.ID, latest))
			profile.Games = views.OfFinished(tx, tx.FinishedGames(player.ID, latest))
			return nil
		})
	}
	return profile, ad.audit("show", name, err)
}

// Rooms lists the rooms that have not ended, newest first.
func (ad Admin) Rooms() ([]rooms.Listing, error) {
	const limit = 10000
	list, err := transaction.Fetch(ad.session.arena.db, func(tx *store.Tx) []rooms.Listing {
		return rooms.Listings(tx, tx.UnendedRooms(limit))
	})
	return slices.DeleteFunc(list, rooms.Listing.Ended), ad.audit("rooms", "", err)
}

// Erasure is what an admin's erase takes, or would take.
type Erasure struct {
	Names              []string
	Keys, Games, Seats int // Games are outside rooms; a seat stays, without its name
	RoomGames          int // stay with their seats
	OpenRooms          int // lose their host
	Done               bool
}

// Erase erases the named player or, with "", the guests stored within a time.
// Unless confirmed it only says what would go.
func (ad Admin) Erase(name string, within time.Duration, confirmed bool) (erasure Erasure, err error) {
	a := ad.session.arena
	var found []store.Footprint
	err = a.db.Read(func(tx *store.Tx) error {
		if name == "" {
			found = tx.NewGuestFootprints(tx.Now().Add(-within))
			return nil
		}
		player, err := PlayerNamed(tx, name)
		found = tx.Footprints(player.ID)
		return err
	})
	for _, f := range found {
		erasure.Names = append(erasure.Names, f.Name)
		erasure.Keys, erasure.Games, erasure.Seats = erasure.Keys+f.Keys, erasure.Games+f.Games, erasure.Seats+f.Seats
		erasure.RoomGames, erasure.OpenRooms = erasure.RoomGames+f.RoomGames, erasure.OpenRooms+f.OpenRooms
	}
	target := cmp.Or(name, fmt.Sprintf("%d guests of the last %v", len(found), within))
	if err != nil || !confirmed {
		return erasure, ad.audit("erase (preview)", target, err)
	}
	erased, err := a.eraseListed(a.jobs.Context(), found, name == "")
	if name == "" {
		for _, guest := range erased {
			_ = ad.audit("erase", guest, err) // a line each, since there may be thousands
		}
	}
	erasure.Done = err == nil
	return erasure, ad.audit("erase", target, err)
}

// eraseListed with guestsOnly spares whoever has linked a key since being listed.
// It returns the names of the others.
func (a *Arena) eraseListed(ctx context.Context, listed []store.Footprint, guestsOnly bool) (erased []string, err error) {
	begun := map[int64]store.Job{}
	reached, err := jobs.InBatches(ctx, a.db, listed, func(t *transaction.Tx, f store.Footprint) int {
		delete(begun, f.Player)
		if player, stored := t.Player(f.Player); stored && (!guestsOnly || player.Guest) {
			begun[f.Player] = beginErasure(t, f.Player)
		}
		return 1
	})
	if err != nil && reached > 0 {
		a.jobs.Wake()
		err = problem.New(problem.Unavailable, "the server was cut short after %d of %d guests; run it again for the others",
			reached, len(listed))
	}
	for _, f := range listed[:reached] {
		job, found := begun[f.Player]
		if !found {
			continue
		}
		erased = append(erased, f.Name)
		if err == nil {
			err = a.followErasure(job)
		}
	}
	return erased, err
}
