package admin

import (
	"slices"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/stats"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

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
	var player store.Player
	if profile.Figures, err = stats.Of(c.session, name); err == nil { // which ends the player's overdue games
		err = c.core.ReadRounds(func(tx *store.Tx, _ int64) (err error) {
			player, err = arena.PlayerNamed(tx, name)
			profile.CreatedAt, profile.Keys = player.CreatedAt, nil
			for _, key := range tx.Keys(player.ID) {
				profile.Keys = append(profile.Keys, arena.Key{Fingerprint: key.Fingerprint, AddedAt: key.AddedAt})
			}
			profile.Rooms = rooms.Listings(tx, tx.OwnRooms(player.ID, latest))
			profile.Games = views.OfFinished(tx, tx.FinishedGames(player.ID, latest))
			return err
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

// Alias is a name that a player has as an account, in a room or in a class.
type Alias = store.Alias

// Found is the first of the names that hold a text, and how many more there are.
type Found struct {
	Aliases []Alias
	More    int
}

// Find searches every name, whatever its capitals and accents. The text is not logged,
// since it may be a pupil's name.
func (c Commands) Find(text string) (found Found, err error) {
	const most = 500
	loosely := func(name string) string { return typed.Loosely(names.Fold(name)) }
	part := loosely(text)
	if part == "" {
		return found, problem.New(problem.Usage, "give part of a name, with at least one letter or digit")
	}
	found, err = transaction.Fetch(c.node.DB, func(tx *store.Tx) (found Found) {
		tx.EachAlias(func(a Alias) {
			switch {
			case !strings.Contains(loosely(a.Name), part):
			case len(found.Aliases) < most:
				found.Aliases = append(found.Aliases, a)
			default:
				found.More++
			}
		})
		return found
	})
	return found, c.core.Audit("find", "", err)
}
