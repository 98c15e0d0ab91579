package store

import (
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/skill"
)

// These bring the data of formats 1 and 2 up to date, in a migration or an import.

// adjustOldGames works out adjusted guesses for the games that format 1 stored without them. It
// runs on the tables of format 2.
func (tx *Tx) adjustOldGames() {
	const batch = 200
	type oldGame struct {
		ID      string
		Rules   game.Rules
		Secret  game.Code
		Guesses []string
	}
	for last := ""; ; {
		games := all[oldGame](tx, `SELECT id, rules, secret, `+selectGuesses+`
			FROM games WHERE id > $1 AND adjusted_turns <> turns ORDER BY id LIMIT $2`, last, batch)
		if len(games) == 0 {
			return
		}
		var rows []string
		var ids []any
		for i, g := range games {
			adjusted := skill.Adjusted(g.Rules, rowsOf(g.Rules, g.Secret, g.Guesses))
			rows = append(rows, fmt.Sprintf("($%d, %d)", i+1, adjusted))
			ids, last = append(ids, g.ID), g.ID
		}
		tx.exec(`UPDATE games SET adjusted = batch.column2 FROM (VALUES `+strings.Join(rows, ", ")+`) AS batch
			WHERE id = batch.column1`, ids...)
	}
}

// rankOldDuels stores the results of the duels that ended under formats 1 and 2, which kept none.
// It uses the order by which those releases counted head-to-head, so that no record changes.
func (tx *Tx) rankOldDuels() {
	tx.exec(`UPDATE entrants SET final_rank = ranked.place FROM (
			SELECT e.room, e.player, rank() OVER (PARTITION BY e.room
				ORDER BY count(g.id) DESC, COALESCE(sum(g.turns), 0),
					COALESCE(sum(g.played_at - r.started_at), 0)) AS place
			FROM rooms JOIN rounds r ON r.room = code JOIN entrants e ON e.room = code
			LEFT JOIN games g ON g.room = code AND g.room <> '' AND g.player = e.player AND g.round = r.number
				AND g.outcome = 'won' AND NOT g.voided
			WHERE paired AND rooms.ended_at <> 0 GROUP BY e.room, e.player
		) AS ranked WHERE entrants.room = ranked.room AND entrants.player = ranked.player`)
}

// splitOldPuzzleRecords gives each game the level and the runs that format 2 kept for both.
func (tx *Tx) splitOldPuzzleRecords() {
	tx.exec(`INSERT INTO puzzle_records SELECT player, 'mild', 0, run, best_run, step FROM puzzle_records`)
	tx.exec(`UPDATE puzzle_records SET variant = 'mastermind' WHERE variant = ''`)
}

// hashOldValues brings the data of formats 1 and 2, in a database or from an
// export, to format 3: it hashes what they kept as plain text, and takes out what
// their erasures left behind.
func (tx *Tx) hashOldValues() {
	// The first player's random id and time make a key that is this store's own, and
	// the same whether its database is migrated or its export is imported.
	first, found := one[Player](tx, selectPlayer+`ORDER BY created_at, id LIMIT 1`)
	seed := strconv.FormatInt(first.ID, 10) + " " + strconv.FormatInt(first.CreatedAt.UnixMicro(), 10)
	if !found {
		seed = rand.Text()
	}
	var key HashKey
	needKey := func() {
		if key == "" {
			tx.addHashKey(seed)
			key = tx.HashKey()
		}
	}
	// scope is the column that the hash takes too. It, rest and column must make up the primary key, or each
	// update would search many rows. A shorter key repeats a column.
	replace := func(table, scope, rest, column, only string, hash func(scope, text string) string) {
		type values struct{ Scope, Rest, Text string }
		for _, row := range all[values](tx, `SELECT `+scope+`, `+rest+`, `+column+` FROM `+table+only) {
			needKey()
			tx.exec(`UPDATE `+table+` SET `+column+` = $4 WHERE `+scope+` = $1 AND `+rest+` = $2 AND `+column+` = $3`,
				row.Scope, row.Rest, row.Text, hash(row.Scope, row.Text))
		}
	}
	const fp = "fingerprint"
	replace("spent_dailies", "day", "rules", fp, "", func(day, f string) string { return key.spentDaily(day, f) })
	replace("spent_keys", "room", fp, fp, "", func(room, f string) string { return key.spentKey(room, f) })
	replace("admitted_keys", fp, fp, fp, "", func(_, f string) string { return key.admittedKey(f) })
	replace("retired_names", "name", "name", "name", "", func(_, name string) string { return key.retiredName(name) })
	replace("bans", "kind", "kind", "subject", ` WHERE kind = 'key'`,
		func(_, f string) string { return key.BannedKey(f) })

	for _, id := range all[int64](tx, `SELECT CAST(subject AS BIGINT) FROM bans WHERE kind = 'player'`) {
		if _, stored := tx.Player(id); !stored {
			needKey()
			tx.eraseBans(id)
		}
	}
	tx.exec(`UPDATE rooms SET title = '' WHERE host = 0 AND title <> ''`)
	tx.exec(`DELETE FROM changes`)
	tx.erased = true
}

// earlierRooms is what each kind meant in formats 1 and 2, which stored no choices.
var earlierRooms = map[kinds.Kind]Room{
	kinds.Race:       {Choices: kinds.Choices{SharedClock: true, SharedSecret: true}},
	kinds.Duel:       {Choices: kinds.Choices{SharedClock: true, SharedSecret: true}, Paired: true},
	kinds.Challenge:  {Choices: kinds.Choices{SharedSecret: true}},
	kinds.Assignment: {Choices: kinds.Choices{RanksByAdjusted: true}},
}
