package arena

import (
	"context"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
)

// Features lets this package's tests check what a player would see through a
// feature. They cannot import one, since it imports the arena, so
// features_link_test.go fills these in.
var Features struct {
	Review       func(context.Context, *Session, string) (Reviewed, error)
	Hint         func(context.Context, *Session, views.Game) (solver.Hint, error)
	Remaining    func(context.Context, *Session, views.Game) (solver.Count, error)
	List         func(context.Context, *Session, views.Game) (solver.List, error)
	Par          func(context.Context, *Session, views.Game) (int, error)
	Stats        func(*Session, string) (Figures, error)
	History      func(*Session, int) ([]views.Game, error)
	HistoryAfter func(*Session, views.Game, int) ([]views.Game, error)
	Coach        func(views.Game, game.Code) (int, bool)
}

// Reviewed is the part of a review that these tests read.
type Reviewed struct {
	Game  views.Game
	Steps []solver.Step
}

func (s *Session) Review(ctx context.Context, id string) (Reviewed, error) {
	return Features.Review(ctx, s, id)
}

// Figures is the part of a player's stats that these tests read.
type Figures struct {
	Tally       views.Tally
	Streak      views.Streak
	VoidedGames int
	HeadToHead  *Record
}

type Record struct{ Wins, Losses, Draws int }

func (s *Session) Stats(name string) (Figures, error)      { return Features.Stats(s, name) }
func (s *Session) History(limit int) ([]views.Game, error) { return Features.History(s, limit) }
