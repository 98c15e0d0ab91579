package arena

import (
	"context"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/rooms"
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

// OpenAdmin and AdminJobs are filled in as Features is.
var (
	OpenAdmin func(*Session) (Admin, error)
	AdminJobs jobs.Kinds
)

// Admin is the part of the admin's commands that these tests use.
type Admin struct {
	Session *Session
	Say     func(text string) error
	Kick    func(name string) (int, error)
	Rename  func(from, to string) (string, error)
	Void    func(name string, voided bool) (int, error)
	Rooms   func() ([]rooms.Listing, error)
	Who     func() ([]Connection, error)
	Ban     func(name string, lasting time.Duration, reason string) error
	Erase   func(name string) (seats int, err error)
	StoreOK func() bool
}

// Connection is the part of a row of Who that these tests read.
type Connection struct{ Room, RoomName string }
