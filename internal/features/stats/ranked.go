package stats

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/standings"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// Ranked covers a player's ranked solo games under one set of rules, as a
// person or as a bot. Their secrets are no one else's, and have been shown.
type Ranked struct {
	Key        leaderboard.Key
	Row        leaderboard.Row // the player's on that leaderboard
	Players    int
	Tally      views.Tally
	Trend      []float64 // a moving mean of the latest games' adjusted guesses, oldest first
	SolverMean float64   // 0 if it is not known
}

func rankedStats(core arena.Core, tx *store.Tx, player int64, solo []store.ResultCount) (ranked []Ranked) {
	counts := map[leaderboard.Key][]store.ResultCount{}
	for _, c := range solo {
		if key := (leaderboard.Key{Rules: c.Rules, Bots: c.Bot}); c.Ranked {
			counts[key] = append(counts[key], c)
		}
	}
	for _, standing := range tx.Standings(player) {
		key := standings.KeyOf(standing)
		top := core.Rank(key, player)
		if standing.Day != "" || top.Own.Rank == 0 {
			continue
		}
		r := Ranked{Key: key, Row: top.Own, Players: top.Leaderboard.Players}
		r.Tally, r.Trend = views.TallyOf(counts[key], ""), trend(standing.Adjusted)
		r.SolverMean, _ = solver.KnownMean(key.Rules)
		ranked = append(ranked, r)
	}
	return ranked
}

// trend smooths over a fifth of the games. One game makes no trend.
func trend(adjusted []skill.Thousandths) []float64 {
	means, window := []float64{}, max(len(adjusted)/5, 1)
	for end := window; end <= len(adjusted) && len(adjusted) > 1; end++ {
		means = append(means, skill.Summarize(adjusted[end-window:end]).Mean.Guesses())
	}
	return means
}
