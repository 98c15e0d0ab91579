package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"codebreaker/internal/state/store"
)

// The bystander's cases need tens of thousands of games, and playing them would take minutes.
// So a few are played, and then copied in the store.

// restartAfter stops the server, changes its store and starts it again. Its clients must have been closed.
func (s *server) restartAfter(change func(*store.Tx)) {
	s.stop()
	db, err := store.Open(s.ctx, store.Config{Location: "sqlite", File: filepath.Join(s.dir, "codebreaker.db")})
	s.must(err)
	err = db.Write(func(tx *store.Tx) error {
		change(tx)
		return nil
	})
	s.must(cmp.Or(err, db.Close()))
	s.launch(nil)
	s.address = s.await("listening on")
	s.stopped.Store(false)
}

// copyRoom gives other assignments the seats of one that has a single round, and its games for each of their rounds.
func copyRoom(tx *store.Tx, from string, to ...string) {
	played, _ := tx.Room(from)
	entrants, games := tx.Entrants(from), tx.RoomGames(from, 0)
	for _, code := range to {
		room, _ := tx.Room(code)
		room.Version, room.RosterVersion = played.Version, played.RosterVersion
		tx.UpdateRoom(room)
		for _, e := range entrants {
			e.Room = code
			tx.PutEntrant(e)
		}
		for _, g := range games {
			for g.Round = 1; g.Round <= room.Rounds; g.Round++ {
				g.Room, g.ID = code, store.RoomGameID(code, g.Round, g.Player)
				addGame(tx, g)
			}
		}
	}
}

// addVeteran makes a player with so many finished solo games. It restarts the server.
func (s *server) addVeteran(name string, games int) {
	c := s.connect(name, keptOpen)
	c.playJSON(soloCommand, time.Microsecond, time.Now().Add(patience), new(contest))
	c.close()
	s.restartAfter(func(tx *store.Tx) {
		player, _ := tx.PlayerByName(name)
		g := tx.FinishedGames(player.ID, 1)[0]
		for i := range games - 1 {
			g.ID, g.StartedAt, g.PlayedAt = fmt.Sprintf("%012d", i), g.StartedAt.Add(-time.Minute),
				g.PlayedAt.Add(-time.Minute)
			addGame(tx, g)
		}
	})
}

func addGame(tx *store.Tx, g store.Game) {
	tx.AddGame(g)
	for ; len(g.Guesses) > 0; g.Guesses = g.Guesses[:len(g.Guesses)-1] {
		tx.AddMove(g)
	}
}
