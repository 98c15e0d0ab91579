// Package mydata gives players all that is stored about them.
package mydata

import (
	"cmp"
	"iter"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// Record is one line of JSON, as an export has it.
type Record = store.Record

// Records goes through the session's player's rows, and then their games. It ends at the first error.
// Someone who has only looked has at most the records of their key. Each read takes one of
// the session's turns, so the caller must not hold one.
func Records(s *arena.Session) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var records []Record
		var games []string
		core := arena.CoreOf(s)
		send := func(read func() error) bool {
			var err error
			stopped := s.InTurn(func() { err = read() })
			if err = cmp.Or(stopped, err); err != nil {
				yield(Record{}, err)
				return false
			}
			return !slices.ContainsFunc(records, func(r Record) bool { return !yield(r, nil) })
		}
		more := send(func() error {
			return core.ReadGames(func(tx *store.Tx, player int64) error {
				records = nil
				if player != 0 {
					records, games = tx.PlayerRecords(player), tx.PlayerGameIDs(player)
				}
				records = append(records, tx.AccessRecords(player, core.Visitor().Key)...)
				return nil
			})
		})
		const gamesAtOnce = 100
		for ids := range slices.Chunk(games, gamesAtOnce) {
			more = more && send(func() error {
				return core.ReadRounds(func(tx *store.Tx, player int64) error {
					records = gameRecords(tx, player, ids)
					return nil
				})
			})
		}
	}
}

func gameRecords(tx *store.Tx, player int64, ids []string) (records []Record) {
	for _, id := range ids {
		g, found := tx.Game(id)
		round := views.RoundOf(tx, g)
		if found && g.Player == player && round.Room.Code == g.Room { // a room that is being deleted is not found
			records = append(records, tx.GameRecord(g, g.Outcome != game.Playing && views.MaySeeSecret(g, round)))
		}
	}
	return records
}
