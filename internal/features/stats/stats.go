// Package stats reads what a player has played: their figures, and their history.
package stats

import (
	"cmp"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// Figures are what anyone may know of a player's finished games.
type Figures struct {
	Name  string
	Guest bool

	Ranked  []Ranked // most played first
	Puzzles puzzles.Summary

	Tally       views.Tally  // of solo games and dailies, ranked or not
	Streak      views.Streak // days with any daily won
	Variants    []Variant    // in the order of game.Variants
	Rooms       views.Tally  // without homework, for any reader but the player and the admins
	VoidedGames int          // no tally has them

	HeadToHead *Record // the reader's against this player; nil in one's own
}

// Record counts the finished rooms in which one player stood above another,
// below, or level.
type Record struct{ Wins, Losses, Draws int }

// headToHeadRooms is how many of a player's latest rooms a Record covers.
const headToHeadRooms = 1000

// Variant is the part of Figures that belongs to one variant.
type Variant struct {
	Variant game.Variant
	Tally   views.Tally
	Dailies views.Tally
	Streak  views.Streak
}

// Of reads the named player's figures, or with "" the session's own. That counts
// all their games, so it waits for the session's turn.
func Of(s *arena.Session, name string) (f Figures, err error) {
	stopped := s.InTurn(func() { f, err = read(arena.CoreOf(s), name) })
	return f, cmp.Or(stopped, err)
}

func read(core arena.Core, name string) (f Figures, err error) {
	player := core.Player()
	err = core.ReadRounds(func(tx *store.Tx, own int64) (err error) {
		player.ID = own
		if name != "" && !names.Same(name, player.Name) {
			player, err = arena.PlayerNamed(tx, name)
		}
		return err
	})
	if err == nil {
		err = core.EndOverdueGames(player.ID)
	}
	if err != nil {
		return f, err
	}
	err = core.ReadRounds(func(tx *store.Tx, own int64) error {
		f = figuresOf(core, tx, player, own == player.ID || core.Visitor().Admin)
		if own != player.ID {
			wins, losses, draws := tx.HeadToHead(own, player.ID, headToHeadRooms)
			f.HeadToHead = &Record{wins, losses, draws}
		}
		return nil
	})
	return f, err
}

// figuresOf counts homework only if asked to, since its results are private.
func figuresOf(core arena.Core, tx *store.Tx, player store.Player, withHomework bool) Figures {
	solo := tx.ResultCounts(player.ID, kinds.Solo)
	dailies, results := tx.ResultCounts(player.ID, kinds.Daily), tx.DailyResults(player.ID)
	alone := slices.Concat(solo, dailies)
	var inRooms []store.ResultCount
	for _, kind := range kinds.Rooms() {
		if withHomework || !(store.Room{Choices: kind.Preset().Choices}).OwnWork() {
			inRooms = append(inRooms, tx.ResultCounts(player.ID, kind)...)
		}
	}
	f := Figures{
		Name: player.Name, Guest: player.Guest,
		Tally: views.TallyOf(alone, ""), Streak: views.StreakOf(results, tx.Now(), ""),
		Rooms: views.TallyOf(inRooms, ""),
	}
	f.Puzzles = puzzles.StatsIn(tx, player.ID)
	for _, c := range slices.Concat(alone, inRooms) {
		if c.Voided {
			f.VoidedGames += c.Games
		}
	}
	for _, variant := range game.Variants() {
		f.Variants = append(f.Variants, Variant{
			Variant: variant, Tally: views.TallyOf(alone, variant), Dailies: views.TallyOf(dailies, variant),
			Streak: views.StreakOf(results, tx.Now(), variant),
		})
	}
	f.Ranked = rankedStats(core, tx, player.ID, solo)
	return f
}
