package arena

import (
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Tally sums up finished games.
type Tally struct {
	Games     int
	Wins      int
	Average   float64 // guesses; a loss or a quit counts as the limit plus one
	Histogram []int   // Histogram[i] games were won in i+1 guesses; it ends at the longest win
}

// Stats is what anyone may know of a player's finished games.
type Stats struct {
	Name  string
	Guest bool

	Ranked  []RankedStats // most played first
	Puzzles PuzzleStats

	Tally       Tally          // of solo games and dailies, ranked or not
	Streak      Streak         // days with any daily won
	Variants    []VariantStats // in the order of game.Variants
	Rooms       Tally
	VoidedGames int // no tally has them

	HeadToHead *Record // the reader's against this player; nil in one's own
}

// Record counts the finished rooms in which one player stood above another,
// below, or level.
type Record struct{ Wins, Losses, Draws int }

// headToHeadRooms is how many of a player's latest rooms a Record covers.
const headToHeadRooms = 1000

// VariantStats is the part of Stats that belongs to one variant.
type VariantStats struct {
	Variant game.Variant
	Tally   Tally
	Dailies Tally
	Streak  Streak
}

// Rank is a player's place on one leaderboard.
type Rank struct {
	Key     leaderboard.Key
	Row     leaderboard.Row
	Players int
}

// Stats reads the named player's figures, or with "" the session's own.
func (s *Session) Stats(name string) (stats Stats, err error) {
	player := s.currentAccount().player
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
	solo, err := s.arena.soloCounts(player.ID)
	if err != nil {
		return stats, err
	}
	err = s.readRounds(func(tx *store.Tx, _ int64) error {
		stats = s.arena.statsOf(tx, player, solo)
		if own := s.playerID(); own != player.ID {
			wins, losses, draws := tx.HeadToHead(own, player.ID, headToHeadRooms)
			stats.HeadToHead = &Record{wins, losses, draws}
		}
		return nil
	})
	return stats, err
}

func playerNamed(tx *store.Tx, name string) (store.Player, error) {
	if name := names.Fold(name); names.WellFormed(name) {
		if player, found := tx.PlayerByName(name); found {
			return player, nil
		}
	}
	return store.Player{}, problem.New(problem.NotFound, "there is no player called %s", typed.Quote(name))
}

func (a *Arena) statsOf(tx *store.Tx, player store.Player, solo []store.ResultCount) Stats {
	dailies, results := tx.ResultCounts(player.ID, kinds.Daily), tx.DailyResults(player.ID)
	alone := slices.Concat(solo, dailies)
	var inRooms []store.ResultCount
	for _, kind := range kinds.Rooms() {
		inRooms = append(inRooms, tx.ResultCounts(player.ID, kind)...)
	}
	stats := Stats{
		Name: player.Name, Guest: player.Guest,
		Tally: tally(alone, anyResult), Streak: streak(results, tx.Now(), ""), Rooms: tally(inRooms, anyResult),
	}
	stats.Puzzles = puzzleStats(tx, player.ID)
	for _, c := range slices.Concat(alone, inRooms) {
		if c.Voided {
			stats.VoidedGames += c.Games
		}
	}
	for _, variant := range game.Variants() {
		stats.Variants = append(stats.Variants, VariantStats{
			Variant: variant, Tally: tally(alone, ofVariant(variant)), Dailies: tally(dailies, ofVariant(variant)),
			Streak: streak(results, tx.Now(), variant),
		})
	}
	stats.Ranked = a.rankedStats(tx, player.ID, solo)
	return stats
}

func anyResult(store.Result) bool { return true }

func ofVariant(variant game.Variant) func(store.Result) bool {
	return func(r store.Result) bool { return r.Rules.Variant == variant }
}

// tally never includes a game that the operator struck.
func tally(counts []store.ResultCount, include func(store.Result) bool) (t Tally) {
	total := 0
	for _, c := range counts {
		if c.Voided || !include(c.Result) {
			continue
		}
		t.Games += c.Games
		total += c.Games * leaderboard.Score(c.Rules, c.Outcome, c.Turns)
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
