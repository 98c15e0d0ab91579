package arena_test

import (
	"context"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
)

func init() {
	f := &arena.Features
	f.Hint, f.Remaining, f.List, f.Par, f.Coach = hints.Next, hints.Remaining, hints.List, hints.Par, hints.Coach
	f.Review = func(ctx context.Context, s *arena.Session, id string) (arena.Reviewed, error) {
		review, err := hints.ReviewGame(ctx, s, id)
		return arena.Reviewed{Game: review.Game, Steps: review.Steps}, err
	}
}
