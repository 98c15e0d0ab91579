package store

import "codebreaker/internal/rules/skill"

// RoomGamesInBrief reads all of a room's games. Finished games of earlier rounds go to visit,
// without rules, secret or guesses. The rest are returned whole: the unfinished, the last round's,
// and any newer than room.
func (tx *Tx) RoomGamesInBrief(room Room, visit func(g Game, turns int, adjusted skill.Thousandths)) []Game {
	const inRoom = `WHERE room = $1 AND room <> '' AND `
	const behind = `(room_version <= $2 AND round < $3 AND outcome <> 'playing' AND turns > 0)`
	var g Game
	var turns int
	tx.scan(toColumns([]any{
		&g.Player, &g.Round, &g.Retake, &g.Outcome, &g.Bot, &g.Voided, &g.StartedAt, &g.PlayedAt, &turns,
		(*int)(&g.StoredAdjusted),
	}),
		func() { visit(g, turns, g.StoredAdjusted) },
		`SELECT player, round, retake, outcome, bot, voided, started_at, played_at, turns, adjusted FROM games `+
			inRoom+behind, room.Code, room.Version, room.Rounds)
	return all[Game](tx, selectGame+inRoom+`NOT `+behind, room.Code, room.Version, room.Rounds)
}

// EntrantAccounts gives the account's name of each player who has a seat in a room.
func (tx *Tx) EntrantAccounts(room string) map[int64]string {
	accounts := map[int64]string{}
	var player int64
	var name string
	tx.scan([]any{&player, &name}, func() { accounts[player] = name },
		`SELECT id, players.name FROM entrants JOIN players ON id = player WHERE room = $1`, room)
	return accounts
}

// UnfinishedGameIn finds the game that a player has open in a room.
func (tx *Tx) UnfinishedGameIn(room string, player int64) (Game, bool) {
	return one[Game](tx, selectGame+`WHERE room = $1 AND room <> '' AND outcome = 'playing' AND player = $2`,
		room, player)
}
