package admin

import (
	"context"

	"codebreaker/internal/arena"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/standings"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// Void takes a player's finished games out of the leaderboards, stats, streaks
// and rooms' standings or, with false, puts them back. It returns how many games
// that was. They stay in the player's history.
func (c Commands) Void(name string, voided bool) (games int, err error) {
	kind, opposite := store.VoidJob, store.UnvoidJob
	if !voided {
		kind, opposite = opposite, kind
	}
	var job store.Job
	var found string                                // logged in place of what was typed, which may be a pupil's name
	err = c.node.DB.Read(func(tx *store.Tx) error { // counted first, since another node may do some of the work
		player, err := arena.PlayerNamed(tx, name)
		found = player.Name
		job = store.Job{Kind: kind, Player: player.ID, CreatedAt: tx.Now()}
		games = len(gamesToChange(tx, job))
		return err
	})
	if err == nil {
		err = c.node.DB.Update(func(t *transaction.Tx) {
			t.Player(job.Player) // for the lock
			t.VoidScores(job.Player, voided)
			if voided {
				t.DeleteStandings(job.Player)
			}
			t.DeleteJob(store.Job{Kind: opposite, Player: job.Player})
			job = t.AddJob(job)
		})
	}
	if err == nil {
		err = c.node.Jobs.Finish(job, "the "+string(kind)+" is recorded and has begun")
	}
	return games, c.core.Audit(string(kind), found, err)
}

func gamesToChange(tx *store.Tx, job store.Job) []store.GameRef {
	if job.Kind == store.VoidJob {
		return tx.GamesToVoid(job.Player, job.CreatedAt)
	}
	return tx.GamesToUnvoid(job.Player)
}

func voidGames(ctx context.Context, j jobs.Job) error {
	voided := j.Kind == store.VoidJob
	games := func(tx *store.Tx) []store.GameRef { return gamesToChange(tx, j.Job) }
	_, err := jobs.ListThenBatch(ctx, j, games, func(t *transaction.Tx, g store.GameRef) int {
		if g.Room == "" {
			return t.SetVoided(g.ID, voided, 0)
		}
		return j.Rooms.SetVoided(t, g, voided)
	})
	if err != nil {
		return err
	}
	return standings.Rebuild(ctx, j, j.Player)
}
