package arena

import (
	"os"
	"time"

	"codebreaker/game"
	"codebreaker/internal/kinds"
	"codebreaker/internal/store"
	"codebreaker/internal/views"
)

// Lobby is what is open for a player to play.
type Lobby struct {
	Unfinished      *views.Game // what Resume would open; nil if nothing
	UnfinishedCount int         // how many there are, up to MostUnfinished
	Dailies         []DailyInfo // in the order of game.Variants; without Tally
	Rooms           []RoomLink  // that the player hosts or is in, newest first
	SecretFile      bool        // the operator has a secret for Master Mild
	Puzzles         PuzzleStats
}

// RoomLink is a way back into a room.
type RoomLink struct {
	Code      string
	Kind      kinds.Kind
	Rules     game.Rules
	Host      bool
	ExpiresAt time.Time
}

// Lobby reads what the home screen offers. It takes no game over.
func (s *Session) Lobby() (lobby Lobby, err error) {
	_, missing := os.Stat(s.arena.config.SecretFile)
	lobby.SecretFile = missing == nil
	err = s.readGames(func(tx *store.Tx, player int64) error {
		lobby.Dailies = dailyInfos(tx, player, game.Variants()...)
		lobby.Puzzles = puzzleStats(tx, player)
		if player == 0 {
			return nil
		}
		if g, found := tx.UnfinishedGame(player, s.visitor.Bot); found {
			lobby.Unfinished = new(views.OfGame(g, views.Round{}))
			lobby.UnfinishedCount = tx.CountUnfinishedGames(player, s.visitor.Bot, MostUnfinished)
		}
		for _, room := range tx.OpenRooms(player) {
			lobby.Rooms = append(lobby.Rooms,
				RoomLink{Code: room.Code, Kind: room.Kind, Rules: room.Rules, Host: room.Host == player, ExpiresAt: room.ExpiresAt})
		}
		return nil
	})
	return lobby, err
}
