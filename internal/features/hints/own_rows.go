package hints

import (
	"slices"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

// rowsToIdentify is how many rows identify a game. One row is common to many games.
const rowsToIdentify = 2

// refuseOwnRows keeps the solver out of the player's unfinished ranked games, dailies, room games
// and puzzles. Every answer about rows passes through it, wherever the rows came from. It compares
// only rows that the player has been shown, so a refusal tells nothing of a secret.
func refuseOwnRows(core arena.Core, rules game.Rules, rows []game.Row) error {
	if len(rows) < rowsToIdentify {
		return nil
	}
	name, owner, err := findOwnRows(core, rules, rows)
	if name != "" { // its time may have run out
		if err = core.EndOverdueGames(owner); err == nil {
			name, _, err = findOwnRows(core, rules, rows)
		}
	}
	if err != nil || name == "" {
		return err
	}
	return problem.New(problem.Refused, "these rows are also in %s, so the solver answers once that is over", name)
}

// findOwnRows names the game that the rows are from, or gives "". Someone who has signed in with
// a code is also the player whom their key belongs to.
func findOwnRows(core arena.Core, rules game.Rules, rows []game.Row) (name string, owner int64, err error) {
	err = core.Read(func(tx *store.Tx, player int64) error {
		for _, owner = range slices.Compact([]int64{player, tx.KeyOwner(core.Visitor().Key)}) {
			if name = gameWithRows(tx, owner, rules, rows); name != "" {
				break
			}
		}
		return nil
	})
	return name, owner, err
}

// gameWithRows leaves aside the limit, the colors and repeats, since the same rows mean the same under any.
func gameWithRows(tx *store.Tx, player int64, rules game.Rules, rows []game.Row) string {
	for _, g := range tx.ContestedGames(player, rules, rowsToIdentify) {
		switch {
		case sharedRows(g.Rows(), rows) < rowsToIdentify:
		case g.Room != "":
			return "your unfinished game in room " + g.Room
		case g.Kind == kinds.Daily:
			return "your unfinished daily of " + g.Day + " (game " + g.ID + ")"
		default:
			return "your unfinished ranked game " + g.ID
		}
	}
	for _, p := range tx.OpenPuzzles(player) {
		if p.Rules.Variant == rules.Variant && sharedRows(p.Clues(), rows) >= rowsToIdentify {
			return "your open " + p.Rules.Variant.Title() + " puzzle"
		}
	}
	return ""
}

// sharedRows counts the different rows that are in both lists.
func sharedRows(own, asked []game.Row) (shared int) {
	for i, row := range own {
		if slices.Contains(asked, row) && !slices.Contains(own[:i], row) {
			shared++
		}
	}
	return shared
}
