package arena

import (
	"codebreaker/game"
	"codebreaker/internal/names"
	"codebreaker/internal/problem"
	"codebreaker/internal/store"
	"codebreaker/internal/typed"
	"codebreaker/internal/views"
)

// Tally sums up finished games.
type Tally struct {
	Games     int
	Wins      int
	Average   float64 // guesses; a loss or a quit counts as the limit plus one
	Histogram []int   // Histogram[i] games were won in i+1 guesses; it ends at the longest win
}

// Stats covers a player's finished solo games and dailies, ranked or not.
type Stats struct {
	Name     string
	Guest    bool
	Tally    Tally
	Streak   Streak         // days with any daily won
	Variants []VariantStats // in the order of game.Variants
	Ranks    []Rank         // most played first; no dailies

	// Finished games that the tallies leave out.
	RoomGames, StruckGames int
}

// VariantStats is the part of Stats that belongs to one variant.
type VariantStats struct {
	Variant game.Variant
	Tally   Tally
	Streak  Streak
}

// Rank is a player's place on one leaderboard.
type Rank struct {
	Key     BoardKey
	Row     BoardRow
	Players int
}

// Stats reads the named player's figures, or with "" the session's own.
func (s *Session) Stats(name string) (stats Stats, err error) {
	player := s.who().player
	err = s.read(func(tx *store.Tx, id int64) (err error) {
		player.ID = id
		if name != "" && !names.Same(name, player.Name) {
			player, err = playerNamed(tx, name)
		}
		return err
	})
	if err == nil {
		err = s.arena.endOverdueGames(player.ID)
	}
	if err != nil {
		return stats, err
	}
	err = s.arena.read(func(tx *store.Tx) error {
		stats = s.arena.statsOf(tx, player)
		return nil
	})
	return stats, err
}

func playerNamed(tx *store.Tx, name string) (store.Player, error) {
	if names.WellFormed(name) {
		if player, found := tx.PlayerByName(name); found {
			return player, nil
		}
	}
	return store.Player{}, problem.New(problem.NotFound, "there is no player called %s", typed.Quote(name))
}

func (a *Arena) statsOf(tx *store.Tx, player store.Player) Stats {
	counts, dailies := tx.ResultCounts(player.ID), tx.DailyResults(player.ID)
	stats := Stats{
		Name: player.Name, Guest: player.Guest,
		Tally:  tally(counts, func(store.ResultCount) bool { return true }),
		Streak: streak(dailies, tx.Now(), ""),
	}
	stats.RoomGames, stats.StruckGames = tx.UncountedGames(player.ID)
	for _, variant := range game.Variants() {
		stats.Variants = append(stats.Variants, VariantStats{
			Variant: variant,
			Tally:   tally(counts, func(c store.ResultCount) bool { return c.Rules.Variant == variant }),
			Streak:  streak(dailies, tx.Now(), variant),
		})
	}
	boards := a.boards.Load()
	for _, standing := range tx.Standings(player.ID) {
		key := entryOf(standing).Key
		if row, found := boards.Find(key, player.ID); found && key.Day == "" {
			_, players := boards.Top(key, 0)
			stats.Ranks = append(stats.Ranks, Rank{Key: key, Row: row, Players: players})
		}
	}
	return stats
}

func tally(counts []store.ResultCount, include func(store.ResultCount) bool) (t Tally) {
	total := 0
	for _, c := range counts {
		if !include(c) {
			continue
		}
		t.Games += c.Games
		total += c.Games * score(c.Rules, c.Outcome, c.Turns)
		if c.Outcome == game.Won {
			t.Wins += c.Games
			t.Histogram = append(t.Histogram, make([]int, max(0, c.Turns-len(t.Histogram)))...)
			t.Histogram[c.Turns-1] += c.Games
		}
	}
	if t.Games > 0 {
		t.Average = float64(total) / float64(t.Games)
	}
	return t
}

// History lists the player's finished games, newest first. A game in a room
// comes without a secret that only its round's end reveals.
func (s *Session) History(limit int) (games []views.Game, err error) {
	err = s.readGames(func(tx *store.Tx, player int64) error {
		for _, g := range tx.FinishedGames(player, max(0, limit)) {
			view := views.OfGame(g, views.Round{})
			if view.Secret == "" && g.Room != "" && tx.RoundOver(g.Room, g.Round) {
				view.Adjusted = views.OfGame(g, views.Round{Over: true}).Adjusted
			}
			games = append(games, view)
		}
		return nil
	})
	return games, err
}
