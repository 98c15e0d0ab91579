package arena

import (
	"os"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// Lobby is what is open for a player to play.
type Lobby struct {
	Unfinished      *views.Game // what ResumeGame("") would open; nil if nothing
	UnfinishedCount int         // how many there are, up to MostUnfinished
	Dailies         []DailyInfo // in the order of game.Variants; without Tally
	Rooms           int         // that are open, and that the player hosts or is in
	Played          bool        // has made a guess in any game
	SecretFile      bool        // the operator has a secret for Master Mild
}

// Lobby reads what the home screen offers. It takes no game over.
func (s *Session) Lobby() (lobby Lobby, err error) {
	_, missing := os.Stat(s.arena.config.SecretFile)
	lobby.SecretFile = missing == nil
	err = s.readGames(func(tx *store.Tx, player int64) error {
		lobby.Dailies = dailyInfos(tx, player, game.Variants()...)
		if player == 0 {
			return nil
		}
		if latest := tx.UnfinishedGames(player, s.visitor.Bot, 1); len(latest) > 0 {
			lobby.Unfinished = new(views.OfGame(latest[0], views.Round{}))
			lobby.UnfinishedCount = tx.CountUnfinishedGames(player, s.visitor.Bot, MostUnfinished)
		}
		lobby.Played = tx.HasGames(player)
		lobby.Rooms = len(slices.DeleteFunc(tx.OpenRooms(player), store.Room.IsComputerDuel))
		return nil
	})
	return lobby, err
}
