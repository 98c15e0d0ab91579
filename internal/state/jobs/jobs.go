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
	"maps"
	"time"

	"codebreaker/internal/state/rooms"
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
	Rooms *rooms.Writer

	runner *Runner
}

// Read runs a few short queries.
func (j Job) Read(fn func(*store.Tx) error) error { return j.runner.config.DB.Read(fn) }

// Update writes only while the job is still stored, so a void stops once an unvoid replaces it.
func (j Job) Update(change func(*transaction.Tx)) error {
	return j.runner.config.DB.Write(func(t *transaction.Tx) error {
		if !t.LockJob(j.Job) {
			return errJobGone
		}
		change(t)
		return nil
	})
}

// InRooms makes a change in each room that names the job's player.
func (j Job) InRooms(ctx context.Context, change func(t *transaction.Tx, code string, player int64)) error {
	list := func(tx *store.Tx) []string { return tx.RoomsNaming(j.Player) }
	_, err := ListThenBatch(ctx, j, list, func(t *transaction.Tx, code string) int {
		change(t, code, j.Player)
		return 1
	})
	return err
}

// FinishOthers runs every stored job of some kinds, in that order. It is for work that begins further jobs.
func (j Job) FinishOthers(ctx context.Context, kinds ...store.JobKind) error {
	stored, err := transaction.Fetch(j.runner.config.DB, (*store.Tx).Jobs)
	for _, kind := range kinds {
		for _, other := range stored {
			if err == nil && other.Kind == kind {
				err = j.runner.finish(ctx, other)
			}
		}
	}
	return err
}

// Config is what a Runner needs.
type Config struct {
	Store       *store.Store
	DB          *transaction.Runner
	Rooms       *rooms.Writer
	Log         *slog.Logger
	Kinds       Kinds                              // besides erasing a player and deleting a room
	Retain      time.Duration                      // for Prune
	Connections func(*store.Tx) []store.Connection // on every node
}

// Runner runs the jobs on one node.
type Runner struct {
	ctx     context.Context
	config  Config
	kinds   Kinds
	waiting chan struct{}
}

// NewRunner returns a Runner whose jobs stop with ctx, and not with the connection that asked for one.
func NewRunner(ctx context.Context, config Config) *Runner {
	kinds := Kinds{store.EraseJob: erasePlayer, store.DeleteRoomJob: deleteRoom}
	maps.Copy(kinds, config.Kinds)
	return &Runner{ctx: ctx, config: config, kinds: kinds, waiting: make(chan struct{}, 1)}
}

func (r *Runner) job(stored store.Job) Job { return Job{stored, r.config.Rooms, r} }

// Context ends when the node stops.
func (r *Runner) Context() context.Context { return r.ctx }

// Wake has Run look for unfinished jobs.
func (r *Runner) Wake() { wake.Nudge(r.waiting) }

// Finish runs a job for whoever has just recorded it. If it fails, the error
// starts with begun, which says what has happened already.
func (r *Runner) Finish(job store.Job, begun string) error {
	return r.leaveToRun(r.finish(r.ctx, job), begun)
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
		r.config.Log.Error("no work was given for a kind of job", "kind", string(stored.Kind))
		return errors.ErrUnsupported
	}
	job := r.job(stored)
	err := work(ctx, job)
	if err == nil {
		err = job.Update(func(t *transaction.Tx) { t.DeleteJob(stored) })
	}
	if errors.Is(err, errJobGone) {
		return nil
	}
	return err
}

// Run finishes the jobs that nobody waits for, and then prunes: at the start, each hour, and when woken.
func (r *Runner) Run(ctx context.Context) {
	var backoff wake.Backoff
	for ctx.Err() == nil {
		if backoff.Failed(ctx, errors.Join(r.FinishAll(ctx), r.Prune(ctx, r.config.Retain))) {
			continue
		}
		alarm := r.config.Store.At(r.config.Store.Now().Add(time.Hour), r.Wake)
		wake.Nudged(ctx, r.waiting)
		alarm.Stop()
	}
}

// FinishAll runs every stored job. It goes on past one that fails, so that it holds up no other.
func (r *Runner) FinishAll(ctx context.Context) error {
	jobs, failed := transaction.Fetch(r.config.DB, (*store.Tx).Jobs)
	for _, job := range jobs {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err := r.finish(ctx, job)
		if err == nil {
			r.config.Log.Info("job finished", "kind", string(job.Kind), "player", job.Player)
		}
		failed = cmp.Or(failed, err)
	}
	return failed
}
