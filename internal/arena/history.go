package arena

import (
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// History lists the player's finished games, newest first. A game in a room
// comes without a secret that only its round's end reveals.
func (s *Session) History(limit int) (games []views.Game, err error) {
	err = s.readGames(func(tx *store.Tx, player int64) error {
		games = history(tx, tx.FinishedGames(player, max(0, limit)))
		return nil
	})
	return games, err
}

// HistoryAfter goes on with a History, of which last is the last game so far.
func (s *Session) HistoryAfter(last views.Game, limit int) (games []views.Game, err error) {
	err = s.readRounds(func(tx *store.Tx, player int64) error {
		games = history(tx, tx.FinishedGamesAfter(player, limit, last.PlayedAt, last.ID))
		return nil
	})
	return games, err
}

func history(tx *store.Tx, finished []store.Game) (games []views.Game) {
	for _, g := range finished {
		round := views.RoundOf(tx, g)
		view := views.OfGame(g, views.Round{Room: round.Room})
		if view.Secret == "" && round.Over {
			view.Adjusted = views.OfGame(g, round).Adjusted
		}
		games = append(games, view)
	}
	return games
}
