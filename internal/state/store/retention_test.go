package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

func TestRetentionLooksPastWhatIsInUse(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		const count, limit = 9, 2
		s, rules := open(t, config), game.Default(game.Mild)
		var guests []int64
		write(t, s, func(tx *Tx) {
			for i := range count {
				guest := Player{Name: fmt.Sprint("guest-", i), Guest: true}
				tx.AddPlayer(&guest)
				guests = append(guests, guest.ID)
				tx.AddGame(Game{ID: fmt.Sprint(i), Player: guest.ID, Kind: kinds.Solo, Rules: rules, Secret: "0395",
					Outcome: game.Playing, PlayedAt: tx.Now()})
				tx.AddRoom(Room{Code: fmt.Sprint(i), Kind: kinds.Race, Rules: rules, EndedAt: tx.Now()})
			}
		})
		before := s.Now().Add(time.Hour)
		for i, guest := range guests {
			only := []string{fmt.Sprint(i)}
			otherPlayer := func(player int64) bool { return player != guest }
			write(t, s, func(tx *Tx) {
				games, players := tx.AbandonedGames(before, limit, otherPlayer), tx.UnseenGuests(before, limit,
					otherPlayer)
				rooms := tx.EndedRooms(before, limit, func(code string) bool { return code != only[0] })
				if !slices.Equal(games, only) || !slices.Equal(rooms, only) || !slices.Equal(players, []int64{guest}) {
					t.Errorf("with all but number %d in use, got the games %q, the rooms %q and the guests %d", i,
						games, rooms, players)
				}
			})
		}
		if rooms := read(t, s, func(tx *Tx) []string {
			return tx.EndedRooms(before, limit, func(code string) bool { return code == "0" })
		}); len(rooms) != limit {
			t.Errorf("a limit of %d gave %q", limit, rooms)
		}
	})
}
