package arena

import (
	"cmp"
	"context"
	"slices"
	"time"

	"codebreaker/internal/skill"
	"codebreaker/internal/store"
	"codebreaker/internal/wake"
)

// Version 1 stored no adjusted guesses. The back-fill works them out beside the
// store's writer, and writes a little at a time. Each write applies only to rows
// that are still as they were read, so it may be killed, or run on every node.
const (
	playersInABatch   = 16
	standingsInABatch = 32 // one player can be on thousands of boards
	gamesInABatch     = 100
	backfillRetry     = 2 * time.Second
)

func lacksAdjusted(s store.Standing) bool { return s.Day == "" && !s.HasAdjusted() }

// withAdjusted completes a standing from its games. It is not for the writer.
func withAdjusted(tx *store.Tx, s store.Standing) store.Standing {
	if lacksAdjusted(s) {
		var adjusted []skill.Thousandths
		for _, g := range tx.SkillGames(s) {
			adjusted = append(adjusted, g.Adjusted())
		}
		s.SetAdjusted(adjusted)
	}
	return s
}

// backfill puts standings first, since skill boards wait for them. Nothing waits
// for games, whose value is worked out whenever they are read without one.
func (a *Arena) backfill(ctx context.Context) {
	for gamesLeft := true; ctx.Err() == nil; {
		switch {
		case !a.backfillStandings(ctx):
			wake.After(ctx, backfillRetry)
		case gamesLeft:
			var pause time.Duration
			gamesLeft, pause = a.backfillGames()
			wake.After(ctx, pause)
		default:
			wake.Nudged(ctx, a.unadjusted.filled)
		}
	}
}

// backfillStandings reports false if the store failed.
func (a *Arena) backfillStandings(ctx context.Context) bool {
	for players := a.unadjusted.take(); len(players) > 0 && ctx.Err() == nil; {
		batch := players[:min(len(players), playersInABatch)]
		filled, err := a.fillStandings(batch)
		if err != nil {
			a.unadjusted.add(players...)
			return false
		}
		if filled < standingsInABatch {
			players = players[len(batch):]
		}
	}
	return true
}

func (a *Arena) fillStandings(players []int64) (int, error) {
	filled, err := fetch(a, func(tx *store.Tx) (filled []store.Standing) {
		for _, s := range tx.Standings(players...) {
			if lacksAdjusted(s) && len(filled) < standingsInABatch {
				filled = append(filled, withAdjusted(tx, s))
			}
		}
		return filled
	})
	if err != nil || len(filled) == 0 {
		return 0, err
	}
	// One order on every node, so no deadlock.
	slices.SortStableFunc(filled, func(x, y store.Standing) int { return cmp.Compare(x.Player, y.Player) })
	return len(filled), a.update(func(t *txn) {
		for _, s := range filled {
			t.FillStanding(s)
			t.Announce(store.Change{Topic: store.StandingsChanged, Player: s.Player})
		}
	})
}

// backfillGames does one batch, and says how long to leave the store alone. It
// waits for the last node of version 1 to stop, so that one pass finds every game.
func (a *Arena) backfillGames() (gamesLeft bool, pause time.Duration) {
	began := time.Now()
	var from string
	var games []store.Game
	var waiting bool
	err := a.read(func(tx *store.Tx) error {
		from, gamesLeft = tx.Backfill()
		waiting = gamesLeft && tx.OldNodeRunningSince(tx.Now())
		if gamesLeft && !waiting {
			games = tx.GamesAfter(from, gamesInABatch)
		}
		return nil
	})
	switch {
	case err != nil || waiting:
		return true, backfillRetry
	case !gamesLeft:
		return false, 0
	}

	var filled []store.Game
	for _, g := range games {
		if !g.HasAdjusted() {
			g.SetAdjusted(g.Adjusted())
			filled = append(filled, g)
		}
	}
	err = a.update(func(t *txn) {
		if len(games) == 0 {
			t.FinishBackfill()
		} else if t.AdvanceBackfill(from, games[len(games)-1].ID) {
			for _, g := range filled {
				t.FillGame(g)
			}
		}
	})
	switch {
	case err != nil:
		return true, backfillRetry
	case len(games) == 0:
		a.log.Info("back-fill finished: every older game has its adjusted guesses")
		return false, 0
	}
	return true, 4 * time.Since(began)
}
