package store

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"codebreaker/internal/tools/wake"
)

const (
	// firstHeartbeat is how long a node that has just started is given to show itself.
	firstHeartbeat = 2 * time.Second
	watchEvery     = 100 * time.Millisecond
)

// upgrade migrates, unless an older node is running. The caller holds the lock
// that every node takes as it starts, so no other can start meanwhile.
func (e *postgres) upgrade(ctx context.Context, version int) error {
	setUp := `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ` + bulkSettings + `; `
	if version > 0 && version < schemaVersion {
		if err := e.refuseOlderNodes(ctx, version); err != nil {
			return err
		}
		setUp += `LOCK TABLE players, rooms, games, nodes; ` // a node that was frozen unseen must not write in between
	}
	return migrate(ctx, e.db, version, setUp, e.store.log)
}

// refuseOlderNodes watches for signs of life, and writes nothing. A node that is listed
// but silent may have crashed, so it is watched for as long as it could count as running.
func (e *postgres) refuseOlderNodes(ctx context.Context, version int) error {
	tx := &Tx{ctx: ctx, db: e.db}
	first, patience := tx.heartbeats(), firstHeartbeat
	if len(first) > 0 {
		patience = nodeTimeout
		e.store.log.Info("making sure that no older node is running", "for", patience.String())
	}
	var running []string
	for began := time.Now(); len(running) == 0 && time.Since(began) < patience && wake.After(ctx, watchEvery); {
		for node, beat := range tx.heartbeats() {
			if beat != first[node] {
				running = append(running, "node "+node)
			}
		}
	}
	if len(running) == 0 {
		running = tx.listeners()
	}
	if len(running) > 0 {
		return fmt.Errorf("an older codebreaker is still using it (%s), and this one must upgrade it "+
			"from format %d to %d; stop every older node, then start this one again. Nothing was changed",
			strings.Join(running, ", "), version, schemaVersion)
	}
	return cmp.Or(tx.err, ctx.Err())
}

// heartbeats gives the time of each listed node's last one.
func (tx *Tx) heartbeats() map[string]int64 {
	beats := map[string]int64{}
	var node string
	var beat int64
	tx.scan([]any{&node, &beat}, func() { beats[node] = beat }, `SELECT id, seen_at FROM nodes`)
	return beats
}

// listeners finds the nodes that are frozen or slow to start, by the connection on which each
// waits for news. There is none behind a transaction pooler. Nodes whose tables are in
// another schema of the same database cannot be told from ours.
func (tx *Tx) listeners() []string {
	return all[string](tx, `SELECT 'PostgreSQL process ' || pid || COALESCE(' for ' || host(client_addr), '')
		FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN codebreaker' ORDER BY pid`)
}
