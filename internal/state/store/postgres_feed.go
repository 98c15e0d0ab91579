package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jonboulle/clockwork"

	"codebreaker/internal/tools/wake"
)

const (
	// pollEvery is how stale a node gets when notifications do not arrive, as
	// behind a transaction pooler.
	pollEvery = 500 * time.Millisecond
	// coalesceFor is the pause after a notification or a poll, in which a
	// burst collects.
	coalesceFor = 15 * time.Millisecond
	// changesKept is how long a node may be out of touch and still catch up
	// without reading everything again.
	changesKept = 10 * time.Minute
)

// record writes tx's changes where the other nodes will find them.
func (e *postgres) record(tx *Tx) {
	for _, c := range tx.changes {
		tx.exec(`INSERT INTO changes (transaction_id, node, topic, player, subject, version, created_at)
			VALUES (pg_current_xact_id()::text::bigint, $1, $2, $3, $4, $5, $6)`,
			e.store.node, c.Topic, c.Player, c.Subject, c.Version, tx.now)
	}
}

// cursor marks a place in the changes. A serial number could not, because
// transactions commit out of order; a snapshot lists the ones still open.
type cursor struct {
	snapshot string
	server   string // see serverStart
	backend  int    // the process that answered
	takenAt  time.Time
}

func (e *postgres) startFeed(ctx context.Context) error {
	last, err := e.position(ctx)
	if err != nil {
		return err
	}
	ctx, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	for task, loop := range map[string]func(context.Context){
		"polling":   func(ctx context.Context) { e.poll(ctx, &last) },
		"reloading": e.reportMissed,
		"notifying": e.notify,
		"listening": e.listen,
		"vacuuming": e.vacuumAfterErasures,
	} {
		e.workers.Go(func() { wake.KeepRunning(ctx, e.store.log, task, loop) })
	}
	return nil
}

// position takes a cursor and, on the way, compares clocks with the database.
func (e *postgres) position(ctx context.Context) (c cursor, err error) {
	var readOnly bool
	asked := e.store.clock.Now()
	err = e.feed.QueryRowContext(ctx, `SELECT pg_current_snapshot()::text, `+serverStart+`, pg_backend_pid(),
		(extract(epoch FROM clock_timestamp()) * 1e6)::bigint, current_setting('transaction_read_only')::boolean`).
		Scan(&c.snapshot, &c.server, &c.backend, (*timeColumn)(&c.takenAt), &readOnly)
	if err != nil {
		return c, err
	}
	if readOnly {
		e.connections.drop(c.server) // new ones look for a host that takes writes
		return c, pgconn.ErrReadOnlyConnection
	}
	if _, fake := e.store.clock.(*clockwork.FakeClock); !fake {
		roundTrip := e.store.clock.Since(asked)
		skew := c.takenAt.Sub(asked.Add(roundTrip / 2))
		if (skew - time.Duration(e.store.skew.Load())).Abs() > roundTrip {
			e.store.skew.Store(int64(skew))
		}
	}
	return c, nil
}

func (e *postgres) poll(ctx context.Context, last *cursor) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	failing := false
	for wake.After(ctx, coalesceFor) {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-e.notified:
		}
		err := e.catchUp(ctx, last)
		switch {
		case err != nil && !failing && ctx.Err() == nil:
			e.store.log.Warn("lost touch with the database", "error", err)
		case err == nil && failing:
			e.store.log.Info("back in touch with the database")
		}
		failing = err != nil
		if failing && ctx.Err() == nil {
			e.store.deliver([]Change{{Topic: TouchLost}})
		}
	}
}

// catchUp delivers the changes since last, and moves it on. After an error it
// stays, and the next call finds the same changes.
func (e *postgres) catchUp(ctx context.Context, last *cursor) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	next, err := e.position(ctx)
	if err != nil {
		return err
	}
	if next.server != last.server {
		e.connections.drop(last.server)
	}
	lost, err := e.cursorLost(ctx, *last, next)
	if err != nil {
		return err
	}
	changes, err := e.changesBetween(ctx, *last, next)
	if err != nil {
		return err
	}
	*last = next

	particular := slices.DeleteFunc(changes, func(c Change) bool { return c.Topic == AnythingChanged })
	if lost || len(particular) < len(changes) {
		wake.Nudge(e.missed)
	}
	e.store.deliver(particular)
	return nil
}

// cursorLost reports whether changes since last may never be found: they are
// pruned in time, and after a crash or a failover transaction ids that last
// counts as seen may be used again.
func (e *postgres) cursorLost(ctx context.Context, last, next cursor) (lost bool, err error) {
	if next.server != last.server || next.takenAt.Sub(last.takenAt) > changesKept/2 {
		return true, nil
	}
	if next.backend != last.backend {
		// When one of its processes crashes, a server recovers under the same start
		// time. But it ends every connection, and starts its statistics afresh.
		err = e.feed.QueryRowContext(ctx,
			`SELECT COALESCE((extract(epoch FROM stats_reset) * 1e6)::bigint, 0) > $1 FROM pg_stat_bgwriter`,
			timeColumn(last.takenAt)).Scan(&lost)
	}
	return lost, err
}

// reportMissed runs apart from poll, since reading everything again takes long. Other changes
// arrive meanwhile, and a failover is still noticed.
func (e *postgres) reportMissed(ctx context.Context) {
	for wake.Nudged(ctx, e.missed) {
		e.store.log.Info("reading everything from the database again")
		e.store.deliver([]Change{{Topic: AnythingChanged}})
	}
}

// changesBetween reads the changes whose transactions had not committed at last
// and had at next.
func (e *postgres) changesBetween(ctx context.Context, last, next cursor) ([]Change, error) {
	if next.snapshot == last.snapshot {
		return nil, nil
	}
	tx := &Tx{ctx: ctx, db: e.feed}
	changes := all[Change](tx, `SELECT topic, player, subject, version, node = $3 FROM changes
		WHERE (transaction_id >= pg_snapshot_xmax($1::text::pg_snapshot)::text::bigint
				AND transaction_id < pg_snapshot_xmax($2::text::pg_snapshot)::text::bigint
			OR transaction_id = ANY (ARRAY(SELECT pg_snapshot_xip($1::text::pg_snapshot)::text::bigint)))
		AND pg_visible_in_snapshot(transaction_id::text::xid8, $2::text::pg_snapshot)
		ORDER BY transaction_id`, last.snapshot, next.snapshot, e.store.node)
	return changes, tx.err
}

// notify wakes the other nodes. It stays out of the writes' transactions, since
// NOTIFY takes a database-wide lock at commit.
func (e *postgres) notify(ctx context.Context) {
	for wake.After(ctx, coalesceFor) && wake.Nudged(ctx, e.committed) {
		attempt, cancel := context.WithTimeout(ctx, queryTimeout)
		_, _ = e.db.ExecContext(attempt, `NOTIFY codebreaker`) // polling covers a failure
		cancel()
	}
}

func (e *postgres) listen(ctx context.Context) {
	if e.config.DefaultQueryExecMode == pgx.QueryExecModeExec {
		return // the mode for a transaction pooler, which drops each notification with a warning
	}
	for {
		err := e.listenOnce(ctx)
		if !wake.After(ctx, time.Second) {
			return
		}
		e.store.log.Debug("listening for notifications again", "error", err)
	}
}

func (e *postgres) listenOnce(ctx context.Context) error {
	conn, err := pgconn.ConnectConfig(ctx, &e.config.Config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	err = conn.Exec(ctx, `LISTEN codebreaker`).Close()
	for err == nil {
		err = conn.WaitForNotification(ctx) // and OnNotification wakes poll
	}
	return err
}
