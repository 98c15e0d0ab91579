package store

import (
	"context"
	"time"

	"codebreaker/internal/tools/wake"
)

// vacuumNames drops erased rows from the tables and indexes that name people, and from the samples that the
// planner keeps of them. Autovacuum would wait until a large share of a table had changed. TRUNCATE is off
// because it takes a lock that moves would wait for.
const vacuumNames = `VACUUM (ANALYZE, INDEX_CLEANUP ON, TRUNCATE OFF)
	players, player_keys, classes, pupils, rooms, entrants, bans, jobs, changes, connections, nodes`

// vacuumAfterErasures rests after each pass, so that many erasures share one.
func (e *postgres) vacuumAfterErasures(ctx context.Context) {
	// The pause lets the transactions end that could still see the rows.
	for wake.Nudged(ctx, e.erasures) && wake.After(ctx, time.Second) {
		if _, err := e.db.ExecContext(ctx, vacuumNames); err != nil && ctx.Err() == nil {
			e.store.log.Warn("cannot vacuum erased rows; trying again in a minute", "error", err)
			wake.Nudge(e.erasures)
		}
		wake.After(ctx, time.Minute)
	}
}
