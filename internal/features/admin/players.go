package admin

import (
	"slices"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/stats"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
)

func (c Commands) player(name string) (player store.Player, err error) {
	err = c.node.DB.Read(func(tx *store.Tx) (err error) {
		player, err = arena.PlayerNamed(tx, name)
		return err
	})
	return player, err
}

// Profile is a player as an admin sees one.
type Profile struct {
	stats.Figures
	CreatedAt time.Time
	Keys      []arena.Key
	Rooms     []rooms.Listing // the latest
	Games     []views.Game    // the latest finished ones
}

// Show reads a player's profile.
func (c Commands) Show(name string) (profile Profile, err error) {
	const latest = 20
	player, err := c.player(name)
	if err == nil {
		profile.Figures, err = stats.Of(c.session, player.Name)
	}
	if err == nil {
		err = c.core.ReadRounds(func(tx *store.Tx, _ int64) error {
			profile.CreatedAt, profile.Keys = player.CreatedAt, nil
			for _, key := range tx.Keys(player.ID) {
				profile.Keys = append(profile.Keys, arena.Key{Fingerprint: key.Fingerprint, AddedAt: key.AddedAt})
			}
			profile.Rooms = rooms.Listings(tx, tx.OwnRooms(player.ID, latest))
			profile.Games = views.OfFinished(tx, tx.FinishedGames(player.ID, latest))
			return nil
		})
	}
	return profile, c.core.Audit("show", player.Name, err)
}

// Rooms lists the rooms that have not ended, newest first.
func (c Commands) Rooms() ([]rooms.Listing, error) {
	const limit = 10000
	list, err := transaction.Fetch(c.node.DB, func(tx *store.Tx) []rooms.Listing {
		return rooms.Listings(tx, tx.UnendedRooms(limit))
	})
	return slices.DeleteFunc(list, rooms.Listing.Ended), c.core.Audit("rooms", "", err)
}
