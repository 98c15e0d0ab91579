package arena_test

import (
	"context"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/features/stats"
)

func init() {
	f := &arena.Features
	f.Hint, f.Remaining, f.List, f.Par, f.Coach = hints.Next, hints.Remaining, hints.List, hints.Par, hints.Coach
	f.History, f.HistoryAfter = stats.History, stats.HistoryAfter
	f.Stats = func(s *arena.Session, name string) (arena.Figures, error) {
		of, err := stats.Of(s, name)
		return arena.Figures{
			Tally: of.Tally, Streak: of.Streak, VoidedGames: of.VoidedGames, HeadToHead: (*arena.Record)(of.HeadToHead),
		}, err
	}
	f.Review = func(ctx context.Context, s *arena.Session, id string) (arena.Reviewed, error) {
		review, err := hints.ReviewGame(ctx, s, id)
		return arena.Reviewed{Game: review.Game, Steps: review.Steps}, err
	}
}
