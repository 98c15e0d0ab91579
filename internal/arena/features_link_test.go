package arena_test

import (
	"context"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/admin"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/features/stats"
)

func init() {
	arena.OpenAdmin, arena.AdminJobs = openAdmin, admin.Jobs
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

func openAdmin(s *arena.Session) (arena.Admin, error) {
	c, err := admin.Open(s)
	return arena.Admin{
		Session: s, Say: c.Say, Kick: c.Kick, Rename: c.Rename, Void: c.Void, Rooms: c.Rooms,
		Who: func() (rows []arena.Connection, err error) {
			connections, err := c.Who()
			for _, on := range connections {
				rows = append(rows, arena.Connection{Room: on.Room, RoomName: on.RoomName})
			}
			return rows, err
		},
		Ban: func(name string, lasting time.Duration, reason string) error {
			_, err := c.Ban(name, lasting, reason)
			return err
		},
		Erase: func(name string) (int, error) {
			erasure, err := c.Erase(name, 0, true)
			return erasure.Seats, err
		},
		StoreOK: func() bool { return c.Status().StoreOK },
	}, err
}
