// Package jobs runs work that is too long for one transaction, such as erasing a player.
//
// One transaction makes the change that must show at once, and records the job with
// store.Tx.AddJob. Whoever asked then calls [Runner.Finish]. If that is cut short,
// [Runner.Run] finishes the job, on any node.
package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// Work does one kind of job. It must be safe to repeat from the start, and to run on
// two nodes at once. It writes only through its Job.
type Work func(context.Context, Job) error

// Kinds has the work of each kind of job.
type Kinds map[store.JobKind]Work

var errJobGone = problem.New(problem.NotFound, "the job has been finished or replaced")

// Job is a stored job that is being worked on.
type Job struct {
	store.Job
	db *transaction.Runner
}

// Read runs a few short queries.
func (j Job) Read(fn func(*store.Tx) error) error { return j.db.Read(fn) }

// Update writes only while the job is still stored, so a void stops once an unvoid replaces it.
func (j Job) Update(change func(*transaction.Tx)) error {
	return j.db.Write(func(t *transaction.Tx) error {
		if !t.LockJob(j.Job) {
			return errJobGone
		}
		change(t)
		return nil
	})
}

// Runner runs the jobs on one node.
type Runner struct {
	ctx     context.Context
	store   *store.Store
	db      *transaction.Runner
	log     *slog.Logger
	kinds   Kinds
	waiting chan struct{}
}

// NewRunner returns a Runner whose jobs stop with ctx, and not with the connection that asked for one.
func NewRunner(ctx context.Context, s *store.Store, db *transaction.Runner, log *slog.Logger, kinds Kinds) *Runner {
	return &Runner{ctx: ctx, store: s, db: db, log: log, kinds: kinds, waiting: make(chan struct{}, 1)}
}

// Context ends when the node stops.
func (r *Runner) Context() context.Context { return r.ctx }

// Wake has Run look for unfinished jobs.
func (r *Runner) Wake() { wake.Nudge(r.waiting) }

// Finish runs a job for whoever has just recorded it. If it fails, the error
// starts with begun, which says what has happened already.
func (r *Runner) Finish(job store.Job, begun string) error {
	return r.leaveToRun(r.finish(r.ctx, job), begun)
}

// Begin is Finish, but waits only for the first part of the work, and leaves the rest to Run.
func (r *Runner) Begin(job store.Job, first Work, begun string) error {
	defer r.Wake()
	return r.leaveToRun(first(r.ctx, Job{job, r.db}), begun)
}

// leaveToRun hands a job that has failed to Run, and words that for whoever waits for it.
func (r *Runner) leaveToRun(err error, begun string) error {
	if err == nil || errors.Is(err, errJobGone) {
		return nil
	}
	r.Wake()
	return problem.New(problem.Unavailable,
		"%s, but the server was cut short; it will do the rest by itself, as soon as it can use its database", begun)
}

func (r *Runner) finish(ctx context.Context, stored store.Job) error {
	work, known := r.kinds[stored.Kind]
	if !known {
		r.log.Error("no work was given for a kind of job", "kind", string(stored.Kind))
		return errors.ErrUnsupported
	}
	job := Job{stored, r.db}
	err := work(ctx, job)
	if err == nil {
		err = job.Update(func(t *transaction.Tx) { t.DeleteJob(stored) })
	}
	if errors.Is(err, errJobGone) {
		return nil
	}
	return err
}

// Run finishes the jobs that nobody waits for, and then calls prune: at the start, each hour, and when woken.
func (r *Runner) Run(ctx context.Context, prune func(context.Context) error) {
	var backoff wake.Backoff
	for ctx.Err() == nil {
		if backoff.Failed(ctx, errors.Join(r.FinishAll(ctx), prune(ctx))) {
			continue
		}
		alarm := r.store.At(r.store.Now().Add(time.Hour), r.Wake)
		wake.Nudged(ctx, r.waiting)
		alarm.Stop()
	}
}

// FinishAll runs every stored job. It goes on past one that fails, so that it holds up no other.
func (r *Runner) FinishAll(ctx context.Context) error {
	jobs, failed := transaction.Fetch(r.db, (*store.Tx).Jobs)
	for _, job := range jobs {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err := r.finish(ctx, job)
		if err == nil {
			r.log.Info("job finished", "kind", string(job.Kind), "player", job.Player)
		}
		failed = cmp.Or(failed, err)
	}
	return failed
}
