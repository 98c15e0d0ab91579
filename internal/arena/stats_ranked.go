package arena

import (
	"codebreaker/internal/store"
)

// RankedStats covers a player's ranked solo games on one board.
type RankedStats struct {
	Key   BoardKey
	Tally Tally
}

func (a *Arena) rankedStats(tx *store.Tx, player int64, solo []store.Count) (ranked []RankedStats, ranks []Rank) {
	counts := map[BoardKey][]store.Count{}
	for _, c := range solo {
		if key := (BoardKey{Rules: c.Rules, Bots: c.Bot}); c.Ranked {
			counts[key] = append(counts[key], c)
		}
	}
	boards := a.boards.Load()
	for _, standing := range tx.Standings(player) {
		key := BoardKey{Rules: standing.Rules, Bots: standing.Bot}
		if row, found := boards.Find(key, player); found && standing.Day == "" {
			_, players := boards.Top(key, 0)
			ranks = append(ranks, Rank{Key: key, Row: row, Players: players})
			ranked = append(ranked, RankedStats{Key: key, Tally: tally(counts[key], anyResult)})
		}
	}
	return ranked, ranks
}
