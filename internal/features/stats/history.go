package stats

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// History lists the player's finished games, newest first. A game in a room
// comes without a secret that only its round's end reveals.
func History(s *arena.Session, limit int) (games []views.Game, err error) {
	err = arena.CoreOf(s).ReadGames(func(tx *store.Tx, player int64) error {
		games = views.OfFinished(tx, tx.FinishedGames(player, max(0, limit)))
		rooms.AddPlaces(tx, player, games)
		return nil
	})
	return games, err
}

// HistoryAfter goes on with a History, of which last is the last game so far.
func HistoryAfter(s *arena.Session, last views.Game, limit int) (games []views.Game, err error) {
	err = arena.CoreOf(s).ReadRounds(func(tx *store.Tx, player int64) error {
		games = views.OfFinished(tx, tx.FinishedGamesAfter(player, limit, last.PlayedAt, last.ID))
		rooms.AddPlaces(tx, player, games)
		return nil
	})
	return games, err
}
