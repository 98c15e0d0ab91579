package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"codebreaker/internal/wake"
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
		tx.exec(`INSERT INTO changes (txid, node, topic, player, subject, version, created_at)
			VALUES (pg_current_xact_id()::text::bigint, $1, $2, $3, $4, $5, $6)`,
			e.store.node, c.Topic, c.Player, c.Subject, c.Version, tx.now)
	}
}

// cursor marks a place in the changes. A serial number could not, because
// transactions commit out of order; a snapshot lists the ones still open.
type cursor struct {
	snapshot  string
	serverRun string // when PostgreSQL started
	takenAt   time.Time
}

func (e *postgres) startFeed(ctx context.Context, trackClock bool) error {
	first, err := e.position(ctx, trackClock)
	if err != nil {
		return err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	e.stop = stop
	e.workers.Go(func() { e.poll(running, first, trackClock) })
	e.workers.Go(func() { e.notify(running) })
	e.workers.Go(func() { e.listen(running) })
	return nil
}

// position takes a cursor and, on the way, compares clocks with the database.
func (e *postgres) position(ctx context.Context, trackClock bool) (c cursor, err error) {
	asked := time.Now()
	err = e.feed.QueryRowContext(ctx, `SELECT pg_current_snapshot()::text, pg_postmaster_start_time()::text, clock_timestamp()`).
		Scan(&c.snapshot, &c.serverRun, &c.takenAt)
	if err != nil || !trackClock {
		return c, err
	}
	roundTrip := time.Since(asked)
	skew := c.takenAt.Sub(asked.Add(roundTrip / 2))
	if (skew - time.Duration(e.store.skew.Load())).Abs() > roundTrip {
		e.store.skew.Store(int64(skew))
	}
	return c, nil
}

func (e *postgres) poll(ctx context.Context, last cursor, trackClock bool) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	interrupted := false
	for wake.After(ctx, coalesceFor) {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-e.notified:
		}
		next, changes, err := e.changesSince(ctx, last, trackClock)
		if err != nil {
			if !interrupted && ctx.Err() == nil {
				e.store.log.Warn("lost touch with the database", "error", err)
			}
			interrupted = true
			continue
		}
		// After a crash PostgreSQL may reuse transaction ids that last counts as seen.
		if interrupted || next.serverRun != last.serverRun || next.takenAt.Sub(last.takenAt) > changesKept/2 {
			e.store.log.Info("back in touch with the database")
			changes = append(changes, Change{Topic: AnythingChanged})
		}
		last, interrupted = next, false
		e.store.deliver(changes)
	}
}

// changesSince reads the changes whose transactions had not committed at last
// and have now.
func (e *postgres) changesSince(ctx context.Context, last cursor, trackClock bool) (cursor, []Change, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	next, err := e.position(ctx, trackClock)
	if err != nil || next.snapshot == last.snapshot {
		return next, nil, err
	}
	tx := &Tx{ctx: ctx, db: e.feed}
	fields := func(c *Change) []any { return []any{&c.Topic, &c.Player, &c.Subject, &c.Version, &c.Echo} }
	changes := all(tx, fields, `SELECT topic, player, subject, version, node = $3 FROM changes
		WHERE (txid >= pg_snapshot_xmax($1::text::pg_snapshot)::text::bigint
				AND txid < pg_snapshot_xmax($2::text::pg_snapshot)::text::bigint
			OR txid = ANY (ARRAY(SELECT pg_snapshot_xip($1::text::pg_snapshot)::text::bigint)))
		AND pg_visible_in_snapshot(txid::text::xid8, $2::text::pg_snapshot)
		ORDER BY txid`, last.snapshot, next.snapshot, e.store.node)
	return next, changes, tx.err
}

// notify wakes the other nodes. It stays out of the writes' transactions, since
// NOTIFY takes a database-wide lock at commit.
func (e *postgres) notify(ctx context.Context) {
	for wake.After(ctx, coalesceFor) {
		select {
		case <-ctx.Done():
		case <-e.committed:
			attempt, cancel := context.WithTimeout(ctx, queryTimeout)
			_, _ = e.db.ExecContext(attempt, `NOTIFY codebreaker`) // polling covers a failure
			cancel()
		}
	}
}

func (e *postgres) listen(ctx context.Context) {
	for {
		err := e.listenOnce(ctx)
		if !wake.After(ctx, time.Second) {
			return
		}
		e.store.log.Debug("listening for notifications again", "error", err)
	}
}

func (e *postgres) listenOnce(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, e.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, err = conn.Exec(ctx, `LISTEN codebreaker`); err == nil; _, err = conn.WaitForNotification(ctx) {
		wake.Nudge(e.notified)
	}
	return err
}
