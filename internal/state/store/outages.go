package store

import "time"

// onTheClock picks the rooms with a shared clock whose round had time left at $1, or began later.
const onTheClock = `ended_at = 0 AND expires_at > $1 AND shared_clock
	AND EXISTS (SELECT 1 FROM rounds WHERE room = code AND rounds.ended_at = 0 AND deadline > $1)`

// PassWriteCheck notes that the database takes a node's writes now. Each node has
// its own row, so that one that freezes holds up no other.
func (tx *Tx) PassWriteCheck(node string) {
	tx.exec(`INSERT INTO write_checks (node, passed_at) VALUES ($1, $2)
		ON CONFLICT (node) DO UPDATE SET passed_at = excluded.passed_at`, node, tx.now)
}

// LastWriteCheck is when any node last passed one; zero for never.
func (tx *Tx) LastWriteCheck() time.Time {
	return scalar[time.Time](tx, `SELECT COALESCE(max(passed_at), 0) FROM write_checks`)
}

// PruneWriteChecks deletes the checks of nodes that have long been silent, but never the latest check.
func (tx *Tx) PruneWriteChecks() {
	tx.exec(`DELETE FROM write_checks WHERE passed_at < (SELECT max(passed_at) FROM write_checks) - $1`,
		durationColumn(changesKept))
}

// AnyRoundOnSince reports whether an outage that began at a time would cost a round anything.
func (tx *Tx) AnyRoundOnSince(since time.Time) bool {
	return tx.exists(`SELECT 1 FROM rooms WHERE `+onTheClock+` LIMIT 1`, since)
}

// FirstRoundOnSince is when the oldest of those rounds began; zero if there is none.
func (tx *Tx) FirstRoundOnSince(since time.Time) time.Time {
	return scalar[time.Time](tx, `SELECT COALESCE(min(started_at), 0) FROM rounds
		WHERE ended_at = 0 AND room IN (SELECT code FROM rooms WHERE `+onTheClock+`)`, since)
}

// LockRoundsOnSince locks the rooms of those rounds.
func (tx *Tx) LockRoundsOnSince(since time.Time) {
	all[string](tx, `SELECT code FROM rooms WHERE `+onTheClock+` ORDER BY code`+tx.locking, since)
}

// ExtendRoundsOnSince gives each of those rounds what it has lost from then until
// now, and counts them. It takes two statements for any number, since every other
// write waits for it.
func (tx *Tx) ExtendRoundsOnSince(since time.Time) int {
	const lost = `CASE WHEN started_at > $2 THEN 0 WHEN started_at > $1 THEN $2 - started_at ELSE $2 - $1 END`
	tx.exec(`UPDATE rooms SET version = version + 1,
		expires_at = expires_at + (SELECT `+lost+
		` FROM rounds WHERE room = code AND rounds.ended_at = 0) WHERE `+onTheClock, since, tx.now)
	rounds := tx.exec(`UPDATE rounds SET deadline = deadline + `+lost+`
		WHERE ended_at = 0 AND room IN (SELECT code FROM rooms WHERE `+onTheClock+`)`, since, tx.now)
	if rounds > 0 {
		tx.Announce(Change{Topic: DeadlinesMoved})
	}
	return int(rounds)
}
