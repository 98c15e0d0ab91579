package arena

import (
	"cmp"
	"context"
	"errors"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// A job is work that is too long for one transaction. One transaction makes the change that must show at
// once, and records the job. Whoever asked then runs it. If that is cut short, any node's runJobs finishes it.

// jobKinds has the work of each kind of job. It must be safe to repeat from the start, and to run on two
// nodes at once. It writes only through its jobRun.
var jobKinds = map[store.JobKind]func(context.Context, jobRun) error{
	store.EraseJob:      erasePlayer,
	store.RenameJob:     renameInRooms,
	store.VoidJob:       voidGames,
	store.UnvoidJob:     voidGames,
	store.DeleteRoomJob: deleteRoom,
}

var errJobGone = problem.New(problem.NotFound, "the job has been finished or replaced")

// jobRun is the arena, for the work of one job.
type jobRun struct {
	*Arena
	store.Job
}

// update writes only while the job stands, so a void that is overtaken by an unvoid strikes nothing more.
func (j jobRun) update(change func(*txn)) error {
	return j.write(func(t *txn) error {
		if !t.LockJob(j.Job) {
			return errJobGone
		}
		change(t)
		return nil
	})
}

func (j jobRun) finish(ctx context.Context) error {
	err := jobKinds[j.Kind](ctx, j)
	if err == nil {
		err = j.update(func(t *txn) { t.DeleteJob(j.Job) })
	}
	if errors.Is(err, errJobGone) {
		return nil
	}
	return err
}

// jobContext outlasts the connection that asked for a job.
func (a *Arena) jobContext() context.Context { return *a.copies.running.Load() }

// finishJob runs a job for whoever has just recorded it. begun says what has happened already.
func (a *Arena) finishJob(job store.Job, begun string) error {
	return a.cutShort(jobRun{a, job}.finish(a.jobContext()), begun)
}

// cutShort hands a job that has failed to runJobs, and tells whoever waits for it.
func (a *Arena) cutShort(err error, begun string) error {
	if err == nil || errors.Is(err, errJobGone) {
		return nil
	}
	wake.Nudge(a.jobsWaiting)
	return problem.New(problem.Unavailable,
		"%s, but the server was cut short; it will do the rest by itself, as soon as it can use its database", begun)
}

// runJobs finishes the jobs that nobody waits for, and applies Config.Retain: at the start, each hour, and when woken.
func (a *Arena) runJobs(ctx context.Context) {
	var backoff wake.Backoff
	for ctx.Err() == nil {
		if backoff.Failed(ctx, errors.Join(a.finishJobs(ctx), a.prune(ctx, a.config.Retain))) {
			continue
		}
		alarm := a.store.At(a.store.Now().Add(time.Hour), func() { wake.Nudge(a.jobsWaiting) })
		wake.Nudged(ctx, a.jobsWaiting)
		alarm.Stop()
	}
}

// finishJobs goes on past a job that fails, so that it holds up no other.
func (a *Arena) finishJobs(ctx context.Context) error {
	jobs, failed := transaction.Fetch(a.db, (*store.Tx).Jobs)
	for _, job := range jobs {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err := jobRun{a, job}.finish(ctx)
		if err == nil {
			a.log.Info("job finished", "kind", string(job.Kind), "player", job.Player)
		}
		failed = cmp.Or(failed, err)
	}
	return failed
}
